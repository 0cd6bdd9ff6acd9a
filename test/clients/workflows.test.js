import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { Sandbox } from '../support/sandbox.js';
import { TEAM_FILES } from '../support/teams.js';

const AsyncFunction = (async () => {}).constructor;
let box;

beforeAll(() => {
  const team = `\ufeff${TEAM_FILES['.squad/team.md']}| Ada Quill | Designer | — | 👤 Human |\n`;
  box = Sandbox.repository().write({ ...TEAM_FILES, '.squad/team.md': team.replaceAll('\n', '\r\n') });
  box.squad('upgrade', '--workflows');
});

const workflow = (name) => parse(box.read(`.github/workflows/${name}`));
const stepsOf = ({ jobs }) => Object.values(jobs).flatMap(({ steps }) => steps);

/** Runs a workflow's script as actions/github-script does, and gives its calls to GitHub. */
async function callsOf(name, payload) {
  const calls = [];
  const issues = new Proxy({}, { get: (_, method) => async (input) => calls.push({ method, ...input }) });
  const github = { rest: { issues }, paginate: async () => [{ name: 'Squad:Wren' }] };
  const script = new AsyncFunction(
    'require',
    'process',
    'github',
    'context',
    stepsOf(workflow(name)).at(-1).with.script,
  );
  await script(createRequire(box.path('index.js')), { env: { GITHUB_WORKSPACE: box.dir } }, github, {
    repo: { owner: 'o', repo: 'r' },
    payload,
  });
  return calls;
}

test('workflows have no timer, no shell step and no expression in a step', () => {
  const names = fs.readdirSync(box.path('.github/workflows'));
  expect(names).toHaveLength(2);
  for (const definition of names.map(workflow)) {
    expect(definition.on).not.toHaveProperty('schedule');
    expect(JSON.stringify(stepsOf(definition))).not.toMatch(/"run":|\{\{/);
  }
});

test('label sync creates the labels that are missing', async () => {
  const calls = await callsOf('sync-squad-labels.yml');
  expect(calls.map(({ name }) => name)).toEqual(['squad', 'squad:moss', 'squad:ada-quill']);
});

test.each([
  ['Add a test for `$(checkout)`', [], ['squad:moss']],
  ['ada quill: tests look odd', [], ['squad:ada-quill']],
  ['Something else', [], ['squad:wren']],
  ['Add tests', [{ name: 'squad:wren' }], undefined],
])('triage routes "%s"', async (title, labels, added) => {
  const calls = await callsOf('squad-triage.yml', { issue: { number: 7, title, body: null, labels } });
  expect(calls.find(({ method }) => method === 'addLabels')?.labels).toEqual(added);
});
