import { RefusedError } from '../errors.ts';
import { fileHistory } from '../git/file-history.ts';
import type { GitRepository } from '../git/git-repository.ts';
import type { ObjectId, RefName } from '../git/repository.ts';
import { joinLines, splitLines, trimLineEnd } from '../merge/lines.ts';
import { fromBytewise, mergeContent, withoutBom } from '../merge/merge-content.ts';
import { NewEntries } from '../merge/new-entries.ts';
import { newlineOf, sameBytes } from '../text.ts';
import type { Authority } from './authority.ts';
import type { Key } from './key.ts';
import type { StrayRecord } from './stray-record.ts';

type Versions = AsyncIterable<Buffer>;

/** Adds to the state what copies of a key have gained outside it. An entry that the state once held never returns. */
export class Intake {
  private readonly git: GitRepository;
  private readonly authority: Authority;
  private readonly record: StrayRecord;

  constructor(git: GitRepository, authority: Authority, record: StrayRecord) {
    this.git = git;
    this.authority = authority;
    this.record = record;
  }

  /** `base` is what `copy` was made from, if that is known. It goes through the checks of every write. */
  take(key: Key, copy: Buffer, base?: Buffer): Promise<void> {
    return this.authority.backend.transact(
      async (snapshot) => {
        const current = await snapshot.readKey(key);
        if (sameBytes(copy, current) || sameBytes(copy, base)) return {};
        const known = this.versions(key, [current, base]);
        const isText = !copy.includes(0) && !current?.includes(0);
        const content = await (isText && /\.(md|markdown)$/i.test(key)
          ? withNewEntries(current, copy, known)
          : isText && /\.(jsonl|ndjson|log)$/i.test(key)
            ? withNewLines(current, copy, known)
            : merged(key, base, current, copy, known));
        return content ? { [key]: content } : {};
      },
      { message: `Take in ${key}` },
    );
  }

  async blob(id: ObjectId | undefined): Promise<Buffer | undefined> {
    return id && (await this.git.readObject(id)).content;
  }

  /** Lazy, because the history is needed only for what the others lack. */
  private async *versions(key: Key, others: (Buffer | undefined)[]): Versions {
    for (const version of others) if (version) yield version;
    for (const id of await this.formerVersions(key, this.authority.ref!)) yield (await this.blob(id))!;
  }

  /** Every line that the key ever held is in its present version or in one of these. */
  private async formerVersions(key: Key, ref: RefName): Promise<ObjectId[]> {
    const tip = await this.git.resolveRef(ref);
    const cached = this.record.former[key];
    const present = await Promise.all((cached?.blobs ?? []).map((id) => this.git.resolve(id)));
    const blobs = new Set(present.filter((id) => id !== undefined));
    if (tip && tip !== cached?.tip) {
      const range = ['--numstat', tip, ...(cached ? [`^${cached.tip}`] : [])];
      for (const { path, before, after, onlyAdds } of await fileHistory(this.git, range, key))
        if (path === key && before && !(after && onlyAdds)) blobs.add(before);
      this.record.former[key] = { tip, blobs: [...blobs] };
    }
    return [...blobs].reverse();
  }
}

async function withNewEntries(
  current: Buffer | undefined,
  copy: Buffer,
  known: Versions,
): Promise<Buffer | undefined> {
  const entries = new NewEntries(copy);
  let isFirstVersion = true;
  for await (const version of known) {
    entries.exclude(version);
    if (entries.isEmpty) return undefined;
    isFirstVersion = false;
  }
  return isFirstVersion ? copy : entries.addTo(current);
}

async function withNewLines(
  current: Buffer | undefined,
  copy: Buffer,
  known: Versions,
): Promise<Buffer | undefined> {
  const linesOf = (bytes: Buffer): string[] => splitLines(withoutBom(bytes).text).map(trimLineEnd);
  let lines = linesOf(copy).filter((line) => line !== '');
  for await (const version of known) {
    const held = new Set(linesOf(version));
    lines = lines.filter((line) => !held.has(line));
    if (lines.length === 0) return undefined;
  }
  const { bom, text } = withoutBom(current);
  const newline = newlineOf(text);
  return fromBytewise(bom + joinLines([text, ...lines.map((line) => line + newline)], newline));
}

async function merged(
  key: Key,
  base: Buffer | undefined,
  current: Buffer | undefined,
  copy: Buffer,
  known: Versions,
): Promise<Buffer | undefined> {
  for await (const version of known) if (sameBytes(version, copy)) return undefined;
  const { content, conflicts } = mergeContent(key, base, current, copy);
  if (conflicts.some(({ displaced }) => displaced))
    throw new RefusedError(
      `It cannot be merged with the stored version. To replace that, use "squad state write ${key}".`,
    );
  return content;
}
