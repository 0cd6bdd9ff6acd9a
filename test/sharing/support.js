import * as fs from 'node:fs';
import { expect } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

export const skill = (name, body = `Use ${name}.`) =>
  `---\nname: ${name}\ndescription: About ${name}\n---\n\n${body}\n`;

/** An export as upstream Squad writes it. */
export function upstreamExport(fields = {}) {
  return {
    version: '1.0',
    exported_at: '2026-03-01T00:00:00.000Z',
    squad_version: '0.6.0',
    casting: {},
    agents: {
      fern: { charter: '# Fern — Lead\n', history: '## Learnings\n\n- Keep it small.\n' },
      _alumni: {},
    },
    skills: [skill('Retry Policy'), 'No header here.\n'],
    ...fields,
  };
}

export function fileWith(content, name = 'team.json') {
  return new Sandbox()
    .write({ [name]: typeof content === 'string' ? content : JSON.stringify(content) })
    .path(name);
}

export const isExecutable = (file) => (fs.statSync(file).mode & 0o100) !== 0;

/** Runs a command that must fail with a plain message and change no file. Gives its output. */
export function refused(box, ...args) {
  const before = box.fingerprint();
  const { status, output } = box.trySquad(...args);
  expect(status, output).toBe(1);
  expect(output).not.toMatch(/^\s+at /m);
  expect(box.fingerprint()).toEqual(before);
  return output;
}
