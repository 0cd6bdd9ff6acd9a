import { cpSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { sdk } from '../support/sdk.js';

const PRELOAD = `--require ${JSON.stringify(fileURLToPath(new URL('inject-fault.cjs', import.meta.url)))}`;

export function copyOf(template) {
  const box = new Sandbox();
  cpSync(template.dir, box.dir, { recursive: true });
  return box;
}

/** Runs `squad ...args` once per step, each time on a fresh `create()` with the fault at that step, and calls `check`. */
export async function eachFault(fault, create, args, check) {
  for (let step = 1; ; step++) {
    const box = create();
    const env = { NODE_OPTIONS: PRELOAD, FAULT: fault, FAULT_STEP: `${step}` };
    const result = box.trySquad(...args, { input: '- The new line.\n', env });
    if (!result.stderr.includes('FAULT INJECTED'))
      return expect([step > 1, result.status]).toEqual([true, 0]);
    const squad = await sdk.openSquad({ cwd: box.dir, warn() {} });
    try {
      await check({ box, squad, result });
      expect(box.run('git', ['fsck', '--strict', '--no-dangling']).status).toBe(0);
    } catch (error) {
      error.message = `${fault} at step ${step}: ${error.message}\n${result.output}`;
      throw error;
    }
    squad.close();
    rmSync(box.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}
