import { sha256 as digest } from '@noble/hashes/sha2.js';
import { toBytes, type Content } from './text.ts';

/** In hex. It is for short texts, which take less time to hash in JavaScript than `node:crypto` takes to load. */
export function sha256(content: Content): string {
  return Buffer.from(digest(toBytes(content))).toString('hex');
}
