import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll, expect, inject, test } from 'vitest';
import { PARSERS } from './parsers.js';

const MUTATIONS = process.env.SQUAD_TEST_MUTATIONS ?? '300';
const outDir = join(inject('scratch'), 'fuzz');

// A regular expression that hangs can only be stopped from outside, so each campaign is a process of its own.
beforeAll(() =>
  build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true, resolve: { mainFields: ['module', 'main'] } },
    build: {
      ssr: join(import.meta.dirname, 'campaign.js'),
      outDir,
      rolldownOptions: { output: { entryFileNames: 'campaign.mjs' } },
    },
  }),
);

test.for(Object.keys(PARSERS))('%s: no crash, hang or lost text, within 256 MB', (name, { task }) => {
  const args = ['--max-old-space-size=256', join(outDir, 'campaign.mjs'), name, MUTATIONS];
  const { status, stderr, error } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    timeout: task.timeout,
  });
  expect({ status, stderr, error }).toEqual({ status: 0, stderr: '' });
});
