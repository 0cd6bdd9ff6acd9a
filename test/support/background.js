import * as fs from 'node:fs';
import { join } from 'node:path';

/** Blocks until the syncs that git hooks started in these sandboxes have ended. */
export function waitForBackground(...boxes) {
  const deadline = Date.now() + 120_000;
  for (const box of boxes) {
    const queue = join(box.git('rev-parse', '--absolute-git-dir'), 'squad/background');
    while (['wanted', 'worker'].some((name) => fs.existsSync(join(queue, name)))) {
      if (Date.now() > deadline) throw new Error(`The background sync in ${box.dir} did not end.`);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
  }
}

/** Declines hooks in every repository of this test file, for tests that decide when a sync happens. */
export function declineHooks() {
  fs.appendFileSync(join(process.env.HOME, '.gitconfig'), '[squad]\nhooks = false\n');
}
