import { spawnSync } from 'cross-spawn';
import { userInfo } from 'node:os';
import { delimiter, dirname } from 'node:path';
import { Sandbox } from '../support/sandbox.js';

/** Each CLI accepts any SDK version, so the pair is pinned. The Copilot SDK that 0.8.18 asks for cannot be loaded. */
export const RELEASES = [
  { cli: '0.8.18', sdk: '0.8.18', overrides: { '@github/copilot-sdk': '0.2.2' }, backends: ['local'] },
  { cli: '0.10.0', sdk: '0.13.1', backends: ['local', 'orphan', 'two-layer', 'git-notes', 'external'] },
];

/** Installs a release into a scratch folder, and gives a function that runs it in a sandbox. */
export function installUpstream({ cli, sdk, overrides }) {
  const manifest = {
    dependencies: { '@bradygaster/squad-cli': cli },
    overrides: { '@bradygaster/squad-sdk': sdk, ...overrides },
  };
  const folder = new Sandbox().write({ 'package.json': JSON.stringify(manifest) });
  // Tests have a home of their own; npm needs the user's, for its settings and cache.
  const env = { ...process.env, HOME: userInfo().homedir, USERPROFILE: userInfo().homedir };
  const installed = spawnSync('npm', ['install', '--ignore-scripts', '--no-audit', '--prefer-offline'], {
    cwd: folder.dir,
    env,
    encoding: 'utf8',
  });
  if (installed.status !== 0) throw new Error(`npm could not install upstream ${cli}:\n${installed.stderr}`);
  const home = folder.path('node_modules/@bradygaster/squad-cli');
  const entry = `${home}/${JSON.parse(new Sandbox(home).read('package.json')).bin.squad}`;

  // Where the system allows it, upstream runs with no network. It never sees the caller's environment.
  const offline = spawnSync('unshare', ['-rn', 'true']).status === 0 ? ['unshare', '-rn'] : [];
  const [command, ...prefix] = [...offline, process.execPath, entry];
  return (box, args, input = '') => {
    const { HOME, PATH, SystemRoot } = process.env;
    const clean = {
      HOME,
      USERPROFILE: HOME,
      SystemRoot,
      PATH: dirname(process.execPath) + delimiter + PATH,
      SQUAD_NO_UPDATE_CHECK: '1',
    };
    const result = spawnSync(command, [...prefix, ...args], {
      cwd: box.dir,
      env: clean,
      input,
      encoding: 'utf8',
    });
    if (result.status !== 0)
      throw new Error(`upstream ${args.join(' ')} failed:\n${result.stdout}${result.stderr}`);
    return result.stdout;
  };
}
