// npm runs this in a checkout, and in the clone that it makes to install from a git URL.
import { execSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';

const run = (command, cwd) => execSync(command, { cwd, stdio: 'inherit' });
const installIn = (folder, flag) => run(`npm ci --ignore-scripts --global=false --prefix . ${flag}`, folder);

// For `npm install --global GIT_URL`, npm passes --global on to the install that should prepare its clone.
// That leaves the clone without build tools, and the package's place a link to a folder that is about to go.
if (process.env.npm_config_global === 'true' && !fs.existsSync('node_modules/vite')) {
  installIn('.', '--include=dev');
  const prefix = process.env.npm_config_global_prefix;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/squad-engine');
  const isLink = fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && process.cwd().includes('git-clone')) {
    fs.unlinkSync(place);
    for (const file of ['package.json', 'package-lock.json']) fs.cpSync(file, join(place, file));
    installIn(place, '--include=optional --omit=dev');
  }
}
run('husky && npm run build --global=false');
