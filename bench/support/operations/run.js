import * as fs from 'node:fs';
import { join } from 'node:path';
import { words } from '../generate-team.js';
import { folder } from '../scratch.js';
import { ACP_AGENT, IDLE_AGENT, openIssues } from '../stand-ins.js';
import { after, QUERY, row, undone } from './row.js';

const once = { once: true, agentCmd: IDLE_AGENT };
let lastIssue = 1e6;

/** One issue is new, and the others have an owner. */
const issues = (count) => () =>
  openIssues(
    Array.from({ length: count }, (_, index) => ({
      number: ++lastIssue,
      title: words(6),
      body: words(60),
      labels: index === 0 ? ['squad'] : ['squad', 'squad:agent2'],
    })),
  );
const file = join(folder(), 'loop.md');
fs.writeFileSync(file, `---\nconfigured: true\n---\n${words(50)}\n`);

export const run = {
  cost: row('cost --all', 'cost', null, { all: true }),
  'shell, one message': { ...row(['shell', '--agent-cmd', ACP_AGENT]), stdin: `${QUERY}\n` },
  'loop --init': undone('loop --init', 'initLoop'),
  'loop --once': row(['loop', '--once', '--file', file, '--agent-cmd', IDLE_AGENT], 'loop', null, {
    ...once,
    file,
  }),
  'triage --once, 20 issues': after(issues(20), row('triage --once', 'triage', null, once)),
  'triage --once --execute, 1 issue': after(
    issues(1),
    row(`triage --once --execute --agent-cmd ${IDLE_AGENT}`, 'triage', null, { ...once, execute: true }),
  ),
  'triage --health': row('triage --health', 'triageHealth'),
};
