import { execSync } from 'node:child_process';
import { userInfo } from 'node:os';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

test('a global install from a git URL runs, with its dependencies and no build tools', () => {
  const prefix = new Sandbox();
  const url = `git+${new URL('../..', import.meta.url)}`;
  // The real home has npm's settings.
  execSync(`npm install --global --prefix . "${url}"`, {
    cwd: prefix.dir,
    env: { ...process.env, HOME: userInfo().homedir },
    stdio: 'pipe',
  });
  const env = { PATH: prefix.path('bin') + delimiter + process.env.PATH };
  const box = Sandbox.repository();
  box.run('squad', ['init', '--sdk', '--yes'], { env });
  expect(box.run('squad', ['build', '--check'], { env }).output).toContain('up to date');
  expect(prefix.exists('lib/node_modules/squad-engine/node_modules/jiti')).toBe(true);
  expect(prefix.exists('lib/node_modules/squad-engine/node_modules/vite')).toBe(false);
});
