import { expect, test } from 'vitest';
import { connectMcp } from '../support/mcp.js';
import { teamRepository } from '../support/teams.js';

async function connect(backend) {
  const box = teamRepository(backend);
  const { call } = await connectMcp(box);
  const text = async (name, input) => {
    const result = await call(name, input);
    expect(result).toMatchObject({ isError: false });
    return result.text;
  };
  return { box, call, text };
}

test.each(['local', 'two-layer'])(
  'an agent decides, is briefed, searches and looks back on %s',
  async (backend) => {
    const { box, call, text } = await connect(backend);
    expect(await text('squad_search', { query: 'queues' })).toBe('Nothing matches.');
    expect(
      await text('squad_decide', {
        author: 'Moss',
        summary: 'Use queues',
        body: 'Bursts',
        references: ['#7'],
      }),
    ).toMatch(/^Decision written: decisions\.md \(ID: [0-9a-f-]{36}\)$/);
    expect(await text('squad_context', { agent: 'wren' })).toContain('**References:** #7\n**Why:** Bursts');
    box.write({ '.squad/decisions/inbox/wren-drop.md': '### 2026-05-05: Dropped by hand\n' });
    expect(await text('squad_search', { query: 'dropped' })).toContain('decisions/inbox/wren-drop.md');
    expect(await text('squad_nap')).toBe('Folded 1 inbox file into decisions.md.');
    expect(await text('squad_log')).toContain('Use queues (by Moss)');
    expect(await text('squad_diff')).toContain('Dropped by hand');
    expect(await text('squad_state_read_at', { key: 'decisions.md', at: 'now' })).toContain(
      'Dropped by hand',
    );
    expect(await call('squad_state_restore', { key: 'team.md', at: 'HEAD' })).toMatchObject({
      isError: true,
      text: expect.stringContaining('not mutable'),
    });
  },
);

test("upstream's memory tools work on the same store", async () => {
  const { call, text } = await connect('orphan');
  const secret = `ghp_${'aB3dE6gH9'.repeat(4)}`;
  const classes = {
    'Never push to main': 'POLICY',
    'We decided on queues': 'DECISION',
    'CI failed again': 'TRANSIENT',
    'The docs are in docs/': 'LOCAL',
    [secret]: 'FORBIDDEN',
  };
  for (const [content, kind] of Object.entries(classes))
    expect(await text('memory.classify', { content })).toMatch(new RegExp(`^${kind}: `));
  for (const content of [secret, 'CI failed again'])
    expect((await call('memory.write', { content })).isError).toBe(true);

  const stored = await text('memory.write', {
    content: 'The gateway listens on 8080',
    title: 'Port: "gateway"',
    author: 'Wren',
  });
  const [, id] = /^Stored LOCAL memory (\S+) at memory\/local\//.exec(stored);
  expect(await text('memory.search', { query: 'gateway' })).toBe(
    `${id} [LOCAL] Port: "gateway": The gateway listens on 8080`,
  );
  expect(await text('memory.search', { query: 'postgres' })).toMatch(
    /^\w+ \[DECISION\] 2026-03-01: Use Postgres: /,
  );

  const [, policy] = /memory (\S+)/.exec(await text('memory.write', { content: 'Never push to main' }));
  const briefing = () => text('squad_context', { agent: 'moss', task: 'push' });
  expect(await briefing()).not.toContain('Never push');
  const [, rule] = /POLICY memory (\S+)/.exec(
    await text('memory.promote', { id: policy, targetClass: 'POLICY', actor: 'Ada' }),
  );
  expect(await briefing()).toContain('# Standing rules\n\n- Never push to main');

  for (const gone of [rule, id]) await text('memory.delete', { id: gone });
  expect(await text('memory.search', { query: 'push gateway' })).not.toMatch(/Never push to main|8080/);
  const audit = await text('memory.audit');
  expect(audit.split('\n').map((line) => JSON.parse(line).action)).toEqual([
    'write',
    'write',
    'promote',
    'delete',
    'delete',
  ]);
  expect(audit).not.toContain('8080');
});
