import { fstatSync, writeSync } from 'node:fs';
import { hasCode } from '../errors.ts';
import { toBytes, type Content } from '../text.ts';

// Opening `process.stdout` takes Node milliseconds, so pipes and files are written to directly.

export type StreamName = 'stdout' | 'stderr';
const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 };

export function isTerminal(name: StreamName | 'stdin'): boolean {
  return fstatSync(DESCRIPTORS[name]).isCharacterDevice() && process[name].isTTY === true;
}

export function write(name: StreamName, content: Content): void {
  if (isTerminal(name)) return void process[name].write(content);
  for (let rest = toBytes(content); rest.length > 0;) {
    try {
      rest = rest.subarray(writeSync(DESCRIPTORS[name], rest));
    } catch (error) {
      // The reader has seen enough, as with `squad log | head`.
      if (hasCode(error, 'EPIPE')) return;
      if (!hasCode(error, 'EAGAIN')) throw error;
      // The pipe is full.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
