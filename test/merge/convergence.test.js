import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeContent } from '../../src/merge/merge-content.ts';
import { count, merge, SEED } from './support.js';

const RUNS = Number(process.env.SQUAD_TEST_MERGES ?? 150);
const CLONES = 4;

/** Every addition has an id, and its text is recognisable from that id alone. */
const SHAPES = {
  dated: (id) => `\n### 2031-04-0${(id * 7) % 9}: t${id}\n**What:** <${id}>\n**Scope:** api\n`,
  namesake: (id) => `\n### 2031-04-01: Directive\n**By:** Ada\n**What:** <${id}>\n`,
  pasted: (id) => `\n# Decision: t${id}\n\n## Context\n<${id}>\n\n## Status\nAccepted\n`,
  undated: (id) => `\n### Tip t${id}\n<${id}>\n`,
  bullet: (id) => `- ${(id * 7) % 9}<${id}>\n`,
};

function mergeCommits(ours, theirs, commits, conflicts) {
  const common = commits.filter(({ id }) => ours.history.has(id) && theirs.history.has(id));
  const bases = common.filter(
    (commit) => !common.some((other) => other !== commit && other.history.has(commit.id)),
  );
  const base = bases.reduce((a, b) => mergeCommits(a, b, commits, []));
  const merged = mergeContent('a.md', ...[base, ours, theirs].map(({ text }) => Buffer.from(text)));
  conflicts.push(...merged.conflicts);
  return { text: merged.content.toString(), history: new Set([...ours.history, ...theirs.history]) };
}

function withBulletsBelow(text, entry) {
  return entry + /^(?:- .*\n)*/.exec(text.slice(text.indexOf(entry) + entry.length))[0];
}

/** Clones append, remove and pull from each other, so that merges criss-cross. */
function simulate(steps) {
  const commits = [{ id: 0, text: '# Decisions\n', history: new Set([0]) }];
  const heads = Array.from({ length: CLONES }, () => commits[0]);
  const additions = [];
  const conflicts = [];
  const commit = (clone, { text, history }) => {
    heads[clone] = { id: commits.length, text, history: new Set([...history, commits.length]) };
    commits.push(heads[clone]);
  };
  const pull = (clone, from) => {
    if (heads[from].history.has(heads[clone].id)) heads[clone] = heads[from];
    else if (!heads[clone].history.has(heads[from].id))
      commit(clone, mergeCommits(heads[clone], heads[from], commits, conflicts));
  };

  for (const [clone, action, choice] of steps) {
    const { text, history } = heads[clone];
    if (action === 'pull') pull(clone, choice % CLONES);
    else if (action === 'remove') {
      const present = additions.filter((addition) => text.includes(addition.text));
      const target = present[choice % present.length];
      if (!target) continue;
      const gone = target.text.startsWith('-') ? target.text : withBulletsBelow(text, target.text);
      for (const addition of present) addition.removed ||= gone.includes(addition.text);
      commit(clone, { text: text.replace(gone, ''), history });
    } else {
      additions.push({ action, text: SHAPES[action](additions.length) });
      commit(clone, { text: text + additions.at(-1).text, history });
    }
  }
  for (let clone = 1; clone < CLONES; clone++) pull(0, clone);
  return { text: heads[0].text, additions, conflicts };
}

test.each([
  [['dated', 'pasted', 'remove']],
  [['dated', 'namesake', 'remove']],
  [['bullet', 'remove']],
  [['dated', 'pasted', 'undated', 'namesake', 'bullet']],
  [['dated', 'pasted', 'undated', 'remove']],
  [['dated', 'bullet', 'remove']],
  [['dated', 'pasted', 'undated', 'namesake', 'bullet', 'remove']],
])('clones that use %j end with every addition once and whole', async (actions) => {
  const step = fc.tuple(
    fc.nat(CLONES - 1),
    fc.oneof(fc.constant('pull'), fc.constantFrom(...actions)),
    fc.nat(11),
  );
  const converges = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
    const { text, additions, conflicts } = simulate(steps);
    // A bullet or bare subsection that outlived its entry looks newly written, so a concurrent removal can miss it.
    const canOutlive = ({ action }) => actions.includes('dated') && ['bullet', 'undated'].includes(action);
    const isKept = (addition) => !addition.removed || (canOutlive(addition) && text.includes(addition.text));
    const kept = additions.filter(isKept).map((addition) => addition.text);
    for (const added of kept) expect(count(text, added), `${added} in\n${text}`).toBe(1);
    expect(text.length, text).toBe(`# Decisions\n${kept.join('')}`.length);
    // Removing something and adding its like in the same place is an edit, as far as anyone can tell.
    if (!additions.some(({ removed }) => removed)) expect(conflicts).toEqual([]);
  });
  await fc.assert(converges, { seed: SEED, numRuns: RUNS });
});

test.each(['a.md', 'a.txt', 'a.jsonl'])(
  'merging any %s is symmetric, and keeps every new line',
  async (key) => {
    const line = fc.constantFrom(
      '# T',
      '## Context',
      '### a',
      '### 2031-04-01: b',
      '- x',
      '- y',
      'z',
      '**By:** w',
      '```',
      '---',
      '',
    );
    const file = fc.array(line, { maxLength: 10 }).map((lines) => lines.join('\n'));
    const keepsNewLines = fc.property(file, file, file, (base, ours, theirs) => {
      const { text } = merge(key, base, ours, theirs);
      const fresh = `${ours}\n${theirs}`
        .split('\n')
        .filter((one) => /[^-]/.test(one) && !base.split('\n').includes(one));
      expect(text.split('\n')).toEqual(expect.arrayContaining(fresh));
      expect(merge(key, base, text, text).text).toBe(text);
      expect(merge(key, ours, text, ours).text).toBe(text);
    });
    await fc.assert(keepsNewLines, { seed: SEED, numRuns: RUNS });
  },
);
