import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLog } from '../../src/run/cost/parse-log.ts';
import { formatUsage, parseUsage } from '../../src/run/cost/usage.ts';
import { UsageMeter } from '../../src/run/shell/usage-meter.ts';
import { teamRepository } from '../support/teams.js';

const entry = (agent, usage) =>
  `| Field | Value |\n|---|---|\n| **Agent routed** | ${agent} |\n| **Token usage** | ${usage} |\n`;

test('adds up by agent, since the last session log unless --all', () => {
  const box = teamRepository('local', {
    '.squad/log/2026-03-02T1000-release.md': 'Released.',
    '.squad/orchestration-log/2026-03-01T09-00-00Z-wren.md': entry(
      'Wren (Lead)',
      '1,200 in / 340 out — $0.0210',
    ),
    '.squad/orchestration-log/2026-03-02T10-30-00Z-wren.md': `\uFEFF${entry('WREN', '800 in / 60 out - $0.10').replaceAll('\n', '\r\n')}`,
    '.squad/orchestration-log/2026-03-03-two.md':
      entry('Moss', '5 in / 1 out') + entry('Gone', '1.200 in / 3 out'),
  });
  expect(box.json('cost').total).toEqual({
    dispatches: 3,
    inputTokens: 805,
    outputTokens: 61,
    cost: 0.1,
    withoutUsage: 1,
    withoutCost: 2,
  });
  expect(box.squad('cost', '--all', '--agent', '@wren')).toMatch(/^Wren +2 +2,000 +400 +\$0\.1210$/m);
  expect(box.trySquad('cost', '--agent', 'gone').stderr).toContain('"1.200 in / 3 out" is not counted');
  expect(box.trySquad('cost', '--agent', 'Nobody').status).toBe(1);
});

test("a log in another form counts for the member in its file's name", () => {
  const box = teamRepository('local', {
    '.squad/orchestration-log/2026-03-01T0900-wren-2.md': '# Orchestration log\n\nReviewed the cache.\n',
    '.squad/orchestration-log/2026-03-01T10-00-00Z-moss.md': '**Token usage:** 5 in / 1 out\n',
    '.squad/orchestration-log/2026-03-01T11-00-00Z-mossy.md': 'Helped out.\n',
    '.squad/orchestration-log/README.md': 'One file for each dispatch.\n',
  });
  const rows = box
    .json('cost')
    .agents.map(({ agent, dispatches, inputTokens }) => [agent, dispatches, inputTokens]);
  expect(rows).toEqual([
    ['Moss', 1, 5],
    ['Wren', 1, 0],
    ['unknown', 1, 0],
  ]);
});

test('running totals become the usage of each turn', () => {
  const meter = new UsageMeter(true);
  meter.endTurn({ usage: { inputTokens: 200, outputTokens: 14 } });
  expect(meter.endTurn({ usage: { inputTokens: 500, outputTokens: 20 } })).toEqual({
    inputTokens: 300,
    outputTokens: 6,
  });
  expect(meter.endTurn({})).toBeUndefined();
});

test('usage is read as it was written, and no text gives a number that is not one', async () => {
  const usage = fc.record({
    inputTokens: fc.nat(),
    outputTokens: fc.nat(),
    cost: fc.nat().map((count) => count / 10_000),
  });
  await fc.assert(
    fc.property(usage, (given) => void expect(parseUsage(formatUsage(given))).toEqual(given)),
    { seed: 1 },
  );
  const cell = fc.string({
    unit: fc.constantFrom('1', '000', ',', '.', ' in / ', ' out', ' — $', '|', '\n', '*'),
  });
  await fc.assert(
    fc.property(fc.string(), cell, (agent, text) =>
      parseLog(entry(agent, text)).every((dispatch) =>
        Object.values(dispatch.usage ?? {}).every(Number.isFinite),
      ),
    ),
    { seed: 1 },
  );
});
