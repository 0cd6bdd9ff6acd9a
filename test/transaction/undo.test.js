import { describe, expect, test } from 'vitest';
import { change } from '../../src/transaction/change.ts';
import { openWorkspace } from '../../src/transaction/open-workspace.ts';
import { sdk } from '../support/sdk.js';
import { decision, TEAM_FILES, teamRepository } from '../support/teams.js';

const ORIGINAL = TEAM_FILES['.squad/decisions.md'];

describe.each(['local', 'orphan'])('on %s', (backend) => {
  const read = (box) => box.squad('state', 'read', 'decisions.md');

  test('undo takes back the command and keeps what an agent wrote since', async () => {
    const box = teamRepository(backend);
    box.squad('state', 'append', 'decisions.md', { input: decision('Mistake') });
    await (await sdk.openSquad({ cwd: box.dir })).state.append('decisions.md', decision('Later'));
    box.squad('undo');
    expect(read(box)).toBe(ORIGINAL + decision('Later'));
  });

  test('undo walks back command by command, and an undo can be undone by its id', () => {
    const box = teamRepository(backend);
    box.squad('state', 'append', 'decisions.md', { input: decision('One') });
    box.squad('state', 'delete', 'decisions.md');
    box.squad('undo');
    expect(read(box)).toBe(ORIGINAL + decision('One'));
    box.squad('undo');
    expect(read(box)).toBe(ORIGINAL);
    const [newest, , , append] = box.json('undo', '--list');
    expect([newest.undoes, append.undone]).toEqual([append.id, true]);
    box.squad('undo', newest.id);
    expect(read(box)).toBe(ORIGINAL + decision('One'));
  });

  test('a dry run shows the diff and changes no byte', () => {
    const box = teamRepository(backend);
    const before = box.fingerprint({ withGitDir: true });
    expect(box.squad('state', 'append', 'decisions.md', '--dry-run', { input: 'New line\n' })).toContain(
      '\n+New line\n',
    );
    expect(box.fingerprint({ withGitDir: true })).toEqual(before);
  });

  test('an edit in the editor is merged with a write made meanwhile', () => {
    const box = teamRepository(backend).write({
      'editor.cjs': `const fs = require('fs'), file = process.argv[2];
        require('child_process').execSync('squad state append decisions.md', { input: ${JSON.stringify(decision('Meanwhile'))} });
        fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('It was needed.', 'It is proven.'));`,
    });
    box.squad('state', 'edit', 'decisions.md', { env: { VISUAL: 'node editor.cjs' } });
    expect(read(box)).toBe(ORIGINAL.replace('It was needed.', 'It is proven.') + decision('Meanwhile'));
  });
});

test('on a git backend an undo is a new commit', () => {
  const box = teamRepository('orphan');
  box.squad('state', 'append', 'decisions.md', { input: decision('Mistake') });
  const shared = box.git('rev-parse', 'squad-state');
  box.squad('undo');
  expect(box.git('rev-parse', 'squad-state^')).toBe(shared);
});

test('undo refuses to overwrite a later edit', () => {
  const box = teamRepository();
  box.squad('state', 'write', 'routing.md', { input: 'first\n' });
  box.write({ '.squad/routing.md': 'second\n' });
  const { status, stderr } = box.trySquad('undo');
  expect([status, stderr]).toEqual([1, expect.stringContaining('routing.md')]);
  expect(box.read('.squad/routing.md')).toBe('second\n');
});

test('what the journal holds is in no git object', () => {
  const box = teamRepository('local', { '.gitignore': '.squad/.scratch/\n' });
  box.squad('state', 'write', '.scratch/note.md', { input: 'only in the journal\n' });
  const id = box.git('hash-object', '.squad/.scratch/note.md');
  expect(box.run('git', ['cat-file', '-e', id]).status).not.toBe(0);
  expect(box.run('grep', ['-rl', 'only in the journal', '.git']).stdout).toMatch(
    /^\.git\/squad\/journal\/[\w-]+\n$/,
  );
});

test('an entry that is added to a file between a step reading and writing it stays', async () => {
  const box = teamRepository('local');
  await change(await openWorkspace({ cwd: box.dir }), { message: 'Add' }, async (draft) => {
    const seen = await draft.state.read('decisions.md');
    box.write({ '.squad/decisions.md': ORIGINAL + decision('Meanwhile') });
    draft.state.write('decisions.md', seen + decision('Planned'));
  });
  expect(box.read('.squad/decisions.md')).toContain('Meanwhile');
  expect(box.read('.squad/decisions.md')).toContain('Planned');
});
