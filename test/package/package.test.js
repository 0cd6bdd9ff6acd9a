import { readdirSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_DIR, Sandbox } from '../support/sandbox.js';

const MODULES = join(import.meta.dirname, '../../node_modules');
const installed = test.skipIf(process.env.SQUAD_TEST_QUICK);

installed('the package and its dependencies fit in 20 MB', () => {
  const modules = dirname(PACKAGE_DIR);
  const bytes = readdirSync(modules, { recursive: true }).reduce(
    (sum, file) => sum + statSync(join(modules, file)).size,
    0,
  );
  expect(bytes).toBeLessThan(20e6);
});

installed('a strict TypeScript program checks against the SDK, and runs', () => {
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    target: 'es2023',
    types: ['node'],
    typeRoots: [join(MODULES, '@types')],
  };
  const box = new Sandbox().write({
    'package.json': '{"type": "module"}',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'main.ts': `import { init, openSquad, readState, type StateBackend } from 'squad-engine';
      const squad = await openSquad({ here: true });
      await init(squad);
      const state: StateBackend = squad.state;
      await state.append('identity/now.md', 'typed');
      console.log((await readState(squad, { key: 'identity/now.md' })).toString());
      // @ts-expect-error A key is required.
      export const wrong = () => readState(squad, {});`,
  });
  symlinkSync(dirname(PACKAGE_DIR), box.path('node_modules'), 'junction');
  expect(box.run(process.execPath, [join(MODULES, 'typescript/bin/tsc')]).output).toBe('');
  expect(box.run(process.execPath, ['main.js']).output).toContain('typed');
});
