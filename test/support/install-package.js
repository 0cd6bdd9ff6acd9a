import { spawnSync } from 'cross-spawn';
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * Packs the project and installs the tarball, so that tests run what users get.
 * SQUAD_TEST_QUICK=1 skips the install and runs the checkout's own build.
 */
export default function installPackage({ provide }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'squad-test-')));
  provide('scratch', scratch);
  if (process.env.SQUAD_TEST_QUICK) {
    run('node', 'node_modules/vite/bin/vite.js', 'build', '--logLevel', 'error');
    provide('packageDir', process.cwd());
  } else {
    run('npm', 'run', 'build');
    run('npm', 'pack', '--ignore-scripts', '--pack-destination', scratch);
    const tarball = join(
      scratch,
      readdirSync(scratch).find((name) => name.endsWith('.tgz')),
    );
    run('npm', 'install', '--prefix', join(scratch, 'install'), '--prefer-offline', tarball);
    provide('packageDir', join(scratch, 'install/node_modules/squad-engine'));
  }
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}

function run(command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${stdout}${stderr}`);
}
