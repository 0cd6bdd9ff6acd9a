import * as fs from 'node:fs';
import { readIfPresent, statOf, unlessMissing } from '../files.ts';
import type { Checkout } from './find-checkout.ts';
import type { ObjectId, RefName } from './repository.ts';

/** Git searches a longer list by halves, and is then the faster. */
const MAX_PACKED_BYTES = 256 << 10;

/** What the ref's own file says, or else `packed-refs`. Undefined where git has to be asked. */
export function readRefFiles({ commonDir }: Checkout, name: RefName): { id?: ObjectId } | undefined {
  const [file, packedFile] = [`${commonDir}/${name}`, `${commonDir}/packed-refs`];
  const own = statOf(file);
  if (own) {
    const loose = own.isFile() ? unlessMissing(() => fs.readFileSync(file, 'utf8')) : undefined;
    const id = /^[0-9a-f]{40,64}(?=\n)/.exec(loose ?? '')?.[0] as ObjectId | undefined;
    return id && { id };
  }
  // A reftable repository has a file in place of this folder.
  if (!statOf(`${commonDir}/refs/heads`)?.isDirectory()) return undefined;
  // Git packs a ref before it removes the ref's file, so looking in this order misses none.
  const stats = fs.statSync(packedFile, { throwIfNoEntry: false });
  if (!stats) return {};
  if (stats.size > MAX_PACKED_BYTES) return undefined;
  const packed = fs.readFileSync(packedFile, 'utf8');
  const end = packed.indexOf(` ${name}\n`);
  return end < 0 ? {} : { id: packed.slice(packed.lastIndexOf('\n', end) + 1, end) as ObjectId };
}

/** The branch that the `HEAD` file names, if it names one. */
export function checkedOutBranch({ gitDir }: Checkout): RefName | undefined {
  const head = statOf(`${gitDir}/HEAD`)?.isFile() ? readIfPresent(`${gitDir}/HEAD`)?.toString() : undefined;
  // With reftable the file names a branch that starts with a dot, which none can.
  return /^ref: (refs\/heads\/[^.\s]\S*)\n$/.exec(head ?? '')?.[1] as RefName | undefined;
}
