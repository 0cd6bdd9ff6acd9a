import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };

const SLOW_SUITES = ['hosts', 'matrix'];

export default defineConfig({
  define: { SQUAD_VERSION: JSON.stringify(manifest.version) },
  test: {
    globalSetup: 'test/support/install-package.js',
    maxWorkers: '100%',
    projects: [
      suite('quick', 'test', { exclude: SLOW_SUITES.map((name) => `test/${name}/**`) }),
      suite('hosts', 'test/hosts', {
        testTimeout: 600_000,
        globalSetup: 'test/hosts/support/install-hosts.js',
      }),
      suite('matrix', 'test/matrix', { testTimeout: 600_000 }),
    ],
  },
});

function suite(name, folder, settings) {
  return {
    define: { SQUAD_VERSION: JSON.stringify(manifest.version) },
    test: {
      name,
      include: [`${folder}/**/*.test.js`],
      setupFiles: 'test/support/isolate.js',
      testTimeout: 180_000,
      hookTimeout: 600_000,
      ...settings,
    },
  };
}
