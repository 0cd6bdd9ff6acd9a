import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PACKAGE_DIR } from './sandbox.js';

/** For scripts that run in processes of their own. */
export const SDK_URL = pathToFileURL(join(PACKAGE_DIR, 'dist/index.js')).href;

/** The built SDK, loaded by Node itself rather than through the test runner. */
export const sdk = createRequire(import.meta.url)(join(PACKAGE_DIR, 'dist/index.js'));

/** Runs `body` in another process, with `sdk`, an open `squad` and `args` in scope. */
export function runWithSdk(box, body, ...args) {
  const script = `import * as sdk from '${SDK_URL}'; const squad = await sdk.openSquad(); const args = process.argv.slice(1); ${body}`;
  return box.start(process.execPath, ['--input-type=module', '-e', script, ...args]);
}
