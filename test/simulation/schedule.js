import * as fc from 'fast-check';

/** With two remotes, merges criss-cross and have several bases. */
export const REMOTES = ['origin', 'mirror'];

export const FILES = {
  'decisions.md': '# Decisions\n',
  'agents/wren/history.md': '# History\n\n## Learnings\n',
};

const WEIGHTS = {
  entry: 5,
  bullet: 5,
  edit: 2,
  remove: 2,
  nap: 2,
  sync: 6,
  race: 1,
  refusal: 1,
  partition: 1,
};

const step = fc.record({
  action: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name))),
  clone: fc.nat(59),
  key: fc.constantFrom(...Object.keys(FILES)),
  remote: fc.constantFrom(REMOTES[0], ...REMOTES),
  choice: fc.nat(9999),
  crlf: fc.constantFrom(false, false, false, true),
});

const schedule = fc.record({
  size: fc.integer({ min: 2, max: 6 }),
  steps: fc.array(step, { minLength: 15, maxLength: 50, size: 'max' }),
});

export async function scheduleFor(seed) {
  return (await fc.sample(fc.noBias(schedule), { seed, numRuns: 1 }))[0];
}
