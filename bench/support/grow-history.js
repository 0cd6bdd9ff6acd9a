import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { entry } from './generate-team.js';

async function fastImport(root, stream) {
  const git = spawn('git', ['-c', 'core.compression=1', 'fast-import', '--quiet'], {
    cwd: root,
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  Readable.from(stream).pipe(git.stdin);
  const [status] = await once(git, 'close');
  if (status !== 0) throw new Error('git fast-import failed');
}

const data = (content) => `data ${Buffer.byteLength(content)}\n${content}\n`;
const commit = (ref) =>
  `commit ${ref}\ncommitter Bench <bench@example.com> ${Math.floor(Date.now() / 1000)} +0000\n${data('Work')}`;

/** Adds `count` commits to `ref`, each rewriting `file`. */
export function addCommits(root, ref, file, count) {
  return fastImport(
    root,
    (function* () {
      for (let n = 0; n < count; n++)
        yield `${commit(ref)}${n === 0 ? `from ${ref}^0\n` : ''}M 100644 inline ${file}\n${data(entry())}`;
    })(),
  );
}

/** Adds a branch of files that do not compress. */
export function addPacks(root, bytes) {
  const size = 1_000_000;
  return fastImport(
    root,
    (function* () {
      yield commit('refs/heads/assets');
      for (let n = 0; n < bytes / size; n++)
        yield* [`M 100644 inline asset-${n}\ndata ${size}\n`, randomBytes(size), '\n'];
    })(),
  );
}
