import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import {
  commandList,
  lazyBuiltins,
  moduleEntry,
  plainBuiltins,
  plainExports,
  separateZod,
} from './scripts/bundle-plugins.js';

const STAND_INS = fileURLToPath(new URL('src/backends/secretlint-stand-ins.ts', import.meta.url));

export default defineConfig({
  plugins: [commandList, lazyBuiltins, plainBuiltins, plainExports, separateZod, moduleEntry],
  define: { SQUAD_VERSION: JSON.stringify(manifest.version) },
  resolve: { alias: { '@secretlint/profiler': STAND_INS, debug: STAND_INS } },
  ssr: { noExternal: true, external: ['jiti', '@lydell/node-pty'] },
  build: {
    ssr: true,
    target: 'node20.19',
    minify: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: { squad: 'src/cli/bin.ts', main: 'src/cli/main.ts', index: 'src/index.ts' },
      preserveEntrySignatures: 'allow-extension',
      output: {
        format: 'cjs',
        dynamicImportInCjs: false,
        charset: 'ascii',
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
      },
    },
  },
});
