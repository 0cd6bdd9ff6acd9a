// What a team gathers besides entries, in proportion to its size, so that the commands that read it have work.
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { words } from './generate-team.js';
import { run } from './measure.js';
import { git } from './scratch.js';

const TIME = '2026-01-01T00:00:00.000Z';

/** Adds token usage to each dispatch's log; and for every 100 keys a skill, a hand-off and two reviewed tasks. */
export function addActivity(root, { agents, keys }) {
  const add = (key, text) => {
    fs.mkdirSync(dirname(join(root, '.squad', key)), { recursive: true });
    fs.appendFileSync(join(root, '.squad', key), text);
  };
  for (const [index, name] of fs.readdirSync(join(root, '.squad/orchestration-log')).entries())
    add(
      `orchestration-log/${name}`,
      `\n${index % 2 ? `**Agent routed:** Agent${index % agents}\n` : ''}**Token usage:** ${index} in / 34 out — $0.25\n`,
    );
  for (let index = 0; index < keys / 100; index++) {
    add(`skills/skill-${index}/SKILL.md`, `---\ndescription: ${words(8)}\n---\n${words(200)}\n`);
    add(`waiting/${index}.md`, `---\nhuman: the user\nsince: ${TIME}\n---\n\n# ${words(6)}\n`);
  }
  for (let task = 0; task < keys / 50; task++) {
    const event = (fields) => JSON.stringify({ task: `${task}`, at: TIME, by: 'Agent0', ...fields });
    add(
      `lockouts/task-${task}/1.json`,
      event({ type: 'reject', member: `Agent${1 + (task % (agents - 1))}` }),
    );
    if (task % 4) add(`lockouts/task-${task}/2.json`, event({ type: 'approve', settles: ['1'] }));
  }
}

/** Adds a commit to main for every 10 keys. Each adds a line to code.txt, and has a note. */
export function addNotes(root, { agents, keys }) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const header = `committer Bench <bench@example.com> ${Math.floor(Date.now() / 1000)} +0000\n${data('Work')}`;
  let [input, code] = ['', ''];
  for (let mark = 1; mark <= keys / 10; mark++) {
    const agent = `agent${mark % agents}`;
    const note = JSON.stringify({ agent, timestamp: TIME, type: 'decision', content: words(20) });
    input += `commit refs/heads/main\nmark :${mark}\n${header}${mark === 1 ? 'from refs/heads/main^0\n' : ''}`;
    input += `M 100644 inline code.txt\n${data((code += `${words(4)}\n`))}`;
    input += `commit refs/notes/squad/${agent}\n${header}N inline :${mark}\n${data(note)}`;
  }
  run(root, ['git', 'fast-import', '--quiet'], { input });
  git(root, 'reset', '-q', '--hard');
}
