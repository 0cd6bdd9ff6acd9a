import * as fs from 'node:fs';
import { join } from 'node:path';
import { waitForBackground } from '../support/background.js';
import { teamRepository } from '../support/teams.js';

export const DECISIONS = '.squad/decisions.md';
export const HISTORY = '.squad/agents/wren/history.md';
export const REFUSAL = '⚠ squad pre-commit: refusing to commit two-layer state into the working tree';

export function writeScript(box, file, text) {
  fs.chmodSync(box.write({ [file]: text }).path(file), 0o755);
}

export function append(box, file, text) {
  fs.appendFileSync(box.path(file), text);
}

export function count(text, part) {
  return text.split(part).length - 1;
}

/** Tries to commit a memory file, and takes it away again. */
export function commitMemory(box, options) {
  box.write({ '.squad/directives.md': '- Be brief.\n' }).git('add', '-f', '.squad/directives.md');
  const result = box.run('git', ['commit', '-qm', 'Memory'], options);
  box.git('rm', '-qf', '.squad/directives.md');
  return result;
}

/** Has the shims start a script that logs its arguments in place of Squad. Gives a reader of that log. */
export function logSquadCalls(box) {
  const shims = join(box.git('rev-parse', '--path-format=absolute', '--git-common-dir'), 'squad/shims');
  const log = join(shims, 'calls');
  fs.writeFileSync(log, '');
  fs.writeFileSync(join(shims, 'log.sh'), `echo "$@" >>'${log}'\n`);
  fs.writeFileSync(join(shims, 'program'), `/bin/sh\n${join(shims, 'log.sh')}\n`);
  return () => {
    waitForBackground(box);
    return fs.readFileSync(log, 'utf8').split('\n').slice(0, -1);
  };
}

/** A team on `backend` whose code and state are on a remote. */
export function publishedTeam(backend = 'orphan') {
  const box = teamRepository(backend);
  const remote = box.addRemote();
  box.git('push', '-q', '--no-verify', '-u', 'origin', 'main');
  box.squad('sync');
  return { box, remote };
}
