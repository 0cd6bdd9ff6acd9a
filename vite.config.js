import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { commandList, lazyBuiltins, moduleEntry } from './scripts/bundle-plugins.js';

// Nearly every command needs these, and one file loads faster than forty.
const CORE = /[\\/]src[\\/](?:[\w-]+\.ts$|(?:git|backends|transaction)[\\/])/;
const LOADED_ON_DEMAND = /[\\/](?:index|describe-plan|secret-rules|remote[\w-]*)\.ts$/;

export default defineConfig({
  plugins: [commandList, lazyBuiltins, moduleEntry],
  define: { SQUAD_VERSION: JSON.stringify(manifest.version) },
  resolve: {
    alias: { '@secretlint/profiler': fileURLToPath(new URL('src/backends/no-profiler.ts', import.meta.url)) },
  },
  ssr: { noExternal: true, external: ['jiti', '@lydell/node-pty'] },
  build: {
    ssr: true,
    target: 'node20.19',
    minify: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: { squad: 'src/cli/bin.ts', index: 'src/index.ts' },
      preserveEntrySignatures: 'allow-extension',
      output: {
        format: 'cjs',
        dynamicImportInCjs: false,
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
        codeSplitting: {
          groups: [
            { name: 'version', test: /src[\\/]version\.ts$/, priority: 1 },
            { name: 'core', test: (id) => CORE.test(id) && !LOADED_ON_DEMAND.test(id) },
          ],
        },
      },
    },
  },
});
