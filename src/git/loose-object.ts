import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import { hasCode } from '../errors.ts';
import { readIfPresent, resolvePath } from '../files.ts';
import type { GitObject, ObjectId, ObjectType } from './repository.ts';

function headerOf(type: ObjectType, content: Buffer): Buffer {
  return Buffer.from(`${type} ${content.length}\0`);
}

export function hashObject(format: string, type: ObjectType, content: Buffer): ObjectId {
  return createHash(format).update(headerOf(type, content)).update(content).digest('hex') as ObjectId;
}

/** Undefined unless the object is loose here and sound; then git is asked, and knows more. */
export function readLooseObject(objectsDir: string, id: ObjectId): GitObject | undefined {
  const file = `${objectsDir}/${id.slice(0, 2)}/${id.slice(2)}`;
  // Most objects are packed, and a failed read costs many times this question.
  const compressed = fs.existsSync(file) && readIfPresent(file);
  if (!compressed) return undefined;
  try {
    const raw = inflateSync(compressed, { chunkSize: 256 + compressed.length * 4 });
    return {
      type: raw.toString('latin1', 0, raw.indexOf(32)) as ObjectType,
      content: raw.subarray(raw.indexOf(0) + 1),
    };
  } catch (error) {
    if (hasCode(error, 'Z_DATA_ERROR', 'Z_BUF_ERROR')) return undefined;
    throw error;
  }
}

/**
 * Stores an object as git does: a temporary file, then a rename. A crash leaves at most a `tmp_obj_`
 * file, which `git gc` removes.
 */
export function writeLooseObject(objectsDir: string, id: ObjectId, type: ObjectType, content: Buffer): void {
  const folder = resolvePath(objectsDir, id.slice(0, 2));
  const file = resolvePath(folder, id.slice(2));
  if (freshen(file)) return;
  // The objects folder's own mode reflects core.sharedRepository.
  const { mode } = fs.statSync(objectsDir);
  const temporary = resolvePath(objectsDir, `tmp_obj_${process.pid}_${Math.random().toString(36).slice(2)}`);
  try {
    fs.writeFileSync(
      temporary,
      deflateSync(Buffer.concat([headerOf(type, content), content]), {
        level: 1,
        chunkSize: 256 + content.length,
      }),
    );
    fs.chmodSync(temporary, mode & 0o444);
    moveInto(folder, mode, temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** A new modification time keeps `git prune` from deleting an old, unreachable copy that we are about to use. */
function freshen(file: string): boolean {
  if (!fs.existsSync(file)) return false;
  try {
    fs.utimesSync(file, new Date(), new Date());
    return true;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'EPERM', 'EACCES')) return false;
    throw error;
  }
}

function moveInto(folder: string, folderMode: number, from: string, to: string): void {
  for (let attempt = 0; ; attempt++) {
    try {
      if (!fs.existsSync(folder) && fs.mkdirSync(folder, { recursive: true }))
        fs.chmodSync(folder, folderMode);
      return fs.renameSync(from, to);
    } catch (error) {
      // `git gc` removes empty folders at any moment.
      if (!hasCode(error, 'ENOENT') || attempt === 5) throw error;
    }
  }
}
