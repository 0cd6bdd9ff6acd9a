import { beforeAll, expect, test } from 'vitest';
import { route } from '../../src/team/route.ts';
import { teamRepository } from '../support/teams.js';
import { open, shop } from './support.js';

let workspace;
beforeAll(async () => {
  workspace = await open(
    shop('local', {
      '.squad/skills/rate-limiting/SKILL.md': '---\ndescription: Throttle callers\ndomain: database\n---\n',
      '.squad/agents/reed/charter.md': '# Reed\n\n- **Expertise:** WebGL shaders\n',
    }),
  );
});

test.each([
  ['FERN, fix the button', 'named', ['Fern']],
  ['Fern, implement the API. Moss, write the tests.', 'named', ['Fern', 'Moss']],
  ['Reed and Fern: pair on checkout', 'named', ['Reed', 'Fern']],
  ['Lead, review PR #15', 'named', ['Wren']],
  ['ask moss to look at the API', 'named', ['Moss']],
  ['fix the button that Moss complained about', 'domain', ['Reed']],
  ['write tests for the API', 'domain', ['Moss']],
  ['add a database migration', 'domain', ['Fern']],
  ['add an endpoint and test it', 'domain', ['Fern', 'Moss']],
  ['review this', 'domain', ['Wren']],
  ['we need a design review', 'domain', ['Ada Quill']],
  ['look at `src/components/cart/List.tsx`', 'domain', ['Reed']],
  ['add rate limiting', 'skill', ['Fern']],
  ['the shaders flicker', 'skill', ['Reed']],
  ['order lunch', 'lead', ['Wren']],
  ['team, build the buttons', 'team', ['Reed', 'Wren', 'Moss', 'Fern']],
])('"%s" is routed by %s', async (text, strategy, agents) => {
  expect(await route(workspace, { text })).toMatchObject({ strategy, agents });
});

test.each([
  [['src/db.ts'], ['Fern']],
  [['src\\db.test.ts'], ['Moss']],
  [
    ['./src/components/A.tsx', 'src/db.ts'],
    ['Reed', 'Fern'],
  ],
])('the files %j go to %j', async (files, agents) => {
  expect((await route(workspace, { text: 'review this', files })).agents).toEqual(agents);
});

test('a label outranks a name, and a person is never counted as an agent', async () => {
  expect(
    await route(workspace, { text: 'Fern, go', labels: ['Squad:Ada-Quill', 'squad:moss'] }),
  ).toMatchObject({
    agents: ['Ada Quill', 'Moss'],
    humans: ['Ada Quill'],
    mode: 'Standard',
    ceremonies: [],
  });
});

test('a design review is due before work for several agents, unless skipped, held or disabled', () => {
  const box = shop();
  const due = (...flags) => box.json('route', 'Team, go', ...flags).ceremonies;
  expect(box.json('route', 'Team, go')).toMatchObject({ mode: 'Full', ceremonies: ['Design Review'] });
  expect(due('--skip', 'design')).toEqual([]);
  box.squad('ceremony', 'skip', 'design review', '--task', '1');
  expect(
    box.json('ceremony', 'run', 'design-review', '--task', '2', '--topic', 'Fern, Reed, go'),
  ).toMatchObject({
    facilitator: 'Wren',
    participants: ['Fern', 'Reed'],
    agenda: expect.arrayContaining(['Name the risks']),
  });
  expect(['1', '2', '3'].map((task) => due('--task', task))).toEqual([[], [], ['Design Review']]);
  box.squad('ceremony', 'disable', 'Design Review');
  box.squad('ceremony', 'add', 'Threat Model', '--condition', 'payments or login');
  expect(due()).toEqual([]);
  expect(box.json('route', 'refund a payment').ceremonies).toEqual(['Threat Model']);
});

test('the model comes from the config, then model-config.json, then the charter', async () => {
  const box = shop();
  const model = async (files) => (await route(await open(box.write(files)), { text: 'Wren, go' })).model;
  expect(await model({})).toBe('auto');
  expect(await model({ '.squad/agents/wren/charter.md': '## Model\nPreferred: a' })).toBe('a');
  expect(await model({ '.squad/model-config.json': '{"agents":{"Wren":{"model":"b"}}}' })).toBe('b');
  expect(await model({ '.squad/config.json': '{"defaultModel":"c"}' })).toBe('c');
  expect(
    await model({ '.squad/config.json': '{"defaultModel":"c","agentModelOverrides":{"WREN":"d"}}' }),
  ).toBe('d');
});

test("an upstream's rules and casting policy apply where the team has none", () => {
  const parent = teamRepository('local', {
    '.squad/routing.md': '**Licensing** → Tester\n**Testing** → Wren\n',
    '.squad/casting/policy.json': '{"allowlist_universes":["Trees"]}',
  });
  const upstream = { name: 'org', type: 'local', source: parent.dir };
  const box = shop('local', { '.squad/upstream.json': JSON.stringify({ upstreams: [upstream] }) });
  expect(box.json('route', 'check the licensing')).toMatchObject({
    agents: ['Moss'],
    reason: expect.stringContaining('from org'),
  });
  expect(box.json('route', 'testing').agents).toEqual(['Moss']);
  expect(box.json('cast', '--role', 'DevOps').name).toBe('Alder');
});

test('a written rule is used, and a handoff is listed until it is cleared', () => {
  const box = shop();
  box.squad('routing', 'add', 'Legal | licences', '--to', 'ada');
  expect(box.json('route', 'is this legal?').humans).toEqual(['Ada Quill']);
  expect(box.trySquad('routing', 'add', 'x', '--to', 'Nobody').stderr).toContain('not on the team');
  const { id } = box.json('handoff', 'add', 'Check the licence', '--to', 'ada');
  expect(box.squad('context', 'wren')).toMatch(/Waiting for Ada Quill for .*Check the licence/);
  box.squad('handoff', 'clear', id);
  expect(box.json('handoff', 'list')).toEqual([]);
});

test.each([
  ['Fren, add a button', 'No one on the team is called "Fren". Did you mean "Fern"?'],
  ['Reed and Mosss: pair up', 'No one on the team is called "Mosss". Did you mean "Moss"?'],
  ['ask wrenn to decide', 'No one on the team is called "wrenn". Did you mean "Wren"?'],
  ['@quentin add a button', 'No one on the team is called "@quentin".'],
  ['Rippley, add a button', 'No one on the team is called "Rippley".'],
  ['Finally, add a button'],
  ['Bug: the button is red'],
  ['Ada, please, have a look'],
  ['Team, add a button'],
])("a name that is no one's is pointed out: %s", async (text, ...expected) => {
  const { reason } = await route(workspace, { text });
  expect(reason.match(/No one on the team is called "\S+"\.(?: Did you mean "\w+"\?)?/g) ?? []).toEqual(
    expected,
  );
});
