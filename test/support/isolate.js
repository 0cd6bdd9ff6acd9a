// Gives each test file its own home and git config, and puts the package under test on the PATH.
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inject } from 'vitest';

const home = mkdtempSync(join(inject('scratch'), 'home-'));
const bin = join(home, 'bin');
const entry = join(inject('packageDir'), 'dist/squad.cjs');

mkdirSync(bin);
writeFileSync(join(bin, 'squad'), `#!/bin/sh\nexec "${process.execPath}" "${entry}" "$@"\n`, { mode: 0o755 });
writeFileSync(join(bin, 'squad.cmd'), `@"${process.execPath}" "${entry}" %*\r\n`);
writeFileSync(
  join(home, '.gitconfig'),
  '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
);

for (const name of Object.keys(process.env)) {
  if (/^(GIT_|XDG_|CI$|SQUAD_(?!TEST_))/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  GIT_CONFIG_NOSYSTEM: '1',
  NO_COLOR: '1',
  PATH: bin + delimiter + process.env.PATH,
});
