import { expect, test } from 'vitest';
import { waitForBackground } from '../support/background.js';
import { teamRepository } from '../support/teams.js';

const TOKEN = `ghp_${'k3Jd9Qw7Zt2Lm5Vb8Nc1Xr4Hs6Pf0Ga2Ye7U'}`;

test.each(['in sections', 'by forwarding'])('hooks %s stop a push of a note with a secret', (how) => {
  const box = teamRepository('two-layer');
  const remote = box.addRemote();
  if (how === 'by forwarding') {
    box.write({ '.git/hooks/post-merge': '#!/usr/bin/env node\n' }).squad('hooks', 'install');
    expect(box.git('config', 'core.hooksPath')).toContain('squad');
  }
  const note = (text) => box.git('notes', '--ref=squad/wren', 'add', '-f', '-m', text);
  const push = () => box.run('git', ['push', 'origin', 'refs/notes/squad*:refs/notes/squad*']);
  for (const text of [`Use ${TOKEN}`, 'Use $TOKEN']) {
    note(text);
    expect(push()).toMatchObject({ status: 1, stderr: expect.stringContaining('looks like a secret') });
  }
  expect(remote.git('for-each-ref')).toBe('');

  box.squad('sync');
  note('Use a fake clock');
  expect(push().status).toBe(0);
  waitForBackground(box);
  expect(remote.git('cat-file', '--batch-all-objects', '--batch')).not.toContain(TOKEN);
});

test('a dry run shows the note, and uninstalling removes the setting that copies notes', () => {
  const box = teamRepository('two-layer');
  const untouched = box.fingerprint({ withGitDir: true });
  expect(box.squad('notes', 'add', 'Retry twice', '--agent', 'wren', '--dry-run')).toMatch(
    /^\+ +"content": "Retry twice"/m,
  );
  expect(box.fingerprint({ withGitDir: true })).toEqual(untouched);

  expect(box.git('config', '--list')).toContain('notes.rewriteref');
  box.squad('hooks', 'uninstall');
  expect(box.git('config', '--list')).not.toContain('notes.rewriteref');
});
