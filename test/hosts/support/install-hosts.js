import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const VERSIONS = { '@github/copilot': '1.0.102', '@openai/codex': '0.177.4', 'opencode-ai': '1.19.5' };

/** The hosts are large, so they are kept between runs, outside the repository. */
const CACHE = process.env.SQUAD_TEST_HOSTS ?? join(tmpdir(), 'squad-hosts');
const MODULES = join(CACHE, 'node_modules');

/** Folders for the PATH. With install scripts off, OpenCode's program is only in its platform's package. */
export const HOST_PATHS = [join(MODULES, `opencode-linux-${process.arch}/bin`), join(MODULES, '.bin')];

/** Vitest's global setup. It is the only step that uses the network. */
export default function installHosts() {
  const wanted = Object.entries(VERSIONS);
  if (wanted.every(([name, version]) => installedVersion(name) === version)) return;
  const packages = wanted.map(([name, version]) => `${name}@${version}`);
  execFileSync('npm', ['install', '--prefix', CACHE, '--ignore-scripts', '--no-audit', ...packages], {
    stdio: 'inherit',
  });
}

function installedVersion(name) {
  const manifest = join(MODULES, name, 'package.json');
  return fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, 'utf8')).version : undefined;
}
