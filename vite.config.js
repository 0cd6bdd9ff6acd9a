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

export default defineConfig({
  plugins: [commandList, lazyBuiltins, plainBuiltins, plainExports, separateZod, moduleEntry],
  define: { SQUAD_VERSION: JSON.stringify(manifest.version) },
  ssr: { noExternal: true, external: ['jiti', '@lydell/node-pty'] },
  build: {
    ssr: true,
    target: 'node26',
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
