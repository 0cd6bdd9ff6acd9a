import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decision, teamRepository } from '../support/teams.js';
import { filler, open, repeat, sdk } from './support.js';

const FILES = {
  // Large enough that the index keeps its file when the rest changes.
  '.squad/decisions-archive.md': repeat(40, (index) => `### 2026-01-01: Choice ${index}\n${filler(index)}\n`),
  '.squad/decisions.md': `# Decisions\n${decision('Keep this')}${decision('Ask quokka@example.com')}`,
};

function indexHolds(box, text) {
  const dir = box.path('.git/squad/search');
  return (
    fs.existsSync(dir) && fs.readdirSync(dir).some((name) => fs.readFileSync(`${dir}/${name}`).includes(text))
  );
}

describe.each(['local', 'orphan'])('on %s', (backend) => {
  test.each([
    ['scrub-emails', (squad) => sdk.scrubEmails(squad, {})],
    ['state delete', (squad) => sdk.deleteState(squad, { key: 'decisions.md' })],
    ['memory.delete', (squad, id) => sdk.deleteMemory(squad, { id })],
    [
      'a write and a search',
      async (squad) => {
        await sdk.writeState(squad, { key: 'decisions.md', content: decision('Keep this') });
        await sdk.search(squad, { query: 'keep' });
      },
    ],
  ])('the index loses the text after %s', async (_, remove) => {
    const box = teamRepository(backend, FILES);
    const squad = await open(box);
    const [{ id }] = await sdk.search(squad, { query: 'quokka' });
    expect(indexHolds(box, 'quokka')).toBe(true);
    await remove(squad, id);
    expect(indexHolds(box, 'quokka')).toBe(false);
    expect(await sdk.search(squad, { query: 'quokka' })).toEqual([]);
    expect(box.json('search', 'topic7', '--limit', '1')).toMatchObject([{ title: '2026-01-01: Choice 7' }]);
  });
});

test('text that was erased and comes back is found again', () => {
  const box = teamRepository('orphan', FILES);
  const found = box.json('search', 'quokka');
  box.squad('state', 'delete', 'decisions.md');
  box.squad('undo');
  expect(box.json('search', 'quokka')).toEqual(found);
});

test('adopting a purged remote empties the index', () => {
  const box = teamRepository('orphan', FILES);
  box.git('init', '-q', '--bare', '.git/remote.git');
  box.git('remote', 'add', 'origin', box.path('.git/remote.git'));
  box.squad('sync');
  box.squad('state', 'delete', 'decisions-archive.md');
  box.squad('sync');
  box.squad('decide', 'Tell the wombat', '--by', 'Wren', '--why', 'A leak');
  box.squad('sync');
  expect(box.squad('search', 'wombat')).toContain('Tell the wombat');
  box.git('--git-dir', '.git/remote.git', 'update-ref', 'refs/heads/squad-state', 'squad-state~1');
  box.squad('sync', '--adopt');
  expect(indexHolds(box, 'wombat')).toBe(false);
  expect(box.json('search', 'wombat')).toEqual([]);
});
