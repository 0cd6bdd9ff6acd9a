// The programs that Squad starts: the tests' scripted agent and gh, and an editor.
import * as fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { folder, ours } from './scratch.js';

const TEST_PROGRAMS = join(import.meta.dirname, '../../test/run/support');
const bin = folder();
const install = (name, source) => fs.writeFileSync(join(bin, name), source, { mode: 0o755 });

install(
  'gh',
  `#!${process.execPath}\nconst fs = require('node:fs');\nconst args = process.argv.slice(2);\n${fs.readFileSync(join(TEST_PROGRAMS, 'gh.cjs'))}`,
);
install('idle-agent', '#!/bin/sh\necho Done.\n');
install('editor', '#!/bin/sh\necho "- One more line." >> "$1"\n');
// The SDK runs in this process, and finds the same programs as the CLI.
const PATH = `${bin}${delimiter}${ours.env.PATH}`;
for (const env of [process.env, ours.env]) Object.assign(env, { PATH, EDITOR: 'editor' });

export const IDLE_AGENT = 'idle-agent';
export const ACP_AGENT = `"${process.execPath}" "${join(TEST_PROGRAMS, 'acp-agent.js')}" /dev/null`;

/** Makes these the only issues that gh knows. */
export function openIssues(issues) {
  fs.writeFileSync(join(bin, 'github.json'), JSON.stringify({ labels: [], issues }));
  fs.rmSync(join(bin, 'changes.log'), { force: true });
}
