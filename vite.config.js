import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

// Nearly every command needs these, and one file loads faster than forty.
const CORE = /[\\/]src[\\/](?:[\w-]+\.ts$|(?:git|backends|transaction)[\\/])/;
const LOADED_ON_DEMAND = /[\\/](?:index|describe-plan|secret-rules|remote[\w-]*)\.ts$/;

export default defineConfig({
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
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: {
          groups: [{ name: 'core', test: (id) => CORE.test(id) && !LOADED_ON_DEMAND.test(id) }],
        },
      },
    },
  },
});
