import { expect, test } from 'vitest';
import { runWithSdk, sdk } from '../support/sdk.js';
import { SQUAD_BIN } from '../support/sandbox.js';
import { publishedTeam, read, syncAll } from '../sync/support.js';

const [WRITERS, WRITES] = [32, 8];
const KEY = 'agents/wren/history.md';

const WRITER = `
  for (let n = 0; n < ${WRITES}; n++)
    await sdk.appendState(squad, { key: '${KEY}', content: '- <' + args[0] + '.' + n + '>\\n' });
  squad.close();`;

test('32 writers lose nothing while gc, pack-refs and syncs run beside them', async () => {
  const { first, second, remote } = await publishedTeam();
  const [expected, outcomes] = [[], []];
  let writing = true;
  const meanwhile = async (work) => {
    do outcomes.push(await work());
    while (writing);
  };
  const sync = (box) => box.start(process.execPath, [SQUAD_BIN, 'sync']);
  const other = await sdk.openSquad({ cwd: second.dir });

  const writers = Array.from({ length: WRITERS }, (_, writer) => {
    for (let n = 0; n < WRITES; n++) expected.push(`<${writer}.${n}>`);
    return runWithSdk(first, WRITER, `${writer}`);
  });
  await Promise.all([
    Promise.all(writers).then((ended) => {
      outcomes.push(...ended);
      writing = false;
    }),
    meanwhile(async () => {
      outcomes.push(await first.start('git', ['pack-refs', '--all']));
      return first.start('git', ['gc', '--quiet']);
    }),
    meanwhile(() => sync(first)),
    meanwhile(async () => {
      expected.push(`<other.${expected.length}>`);
      await other.state.append(KEY, `- ${expected.at(-1)}\n`);
      return sync(second);
    }),
  ]).finally(() => other.close());

  expect(outcomes.filter(({ status }) => status !== 0).map(({ output }) => output)).toEqual([]);
  await syncAll(first, second);
  for (const box of [first, second])
    expect((await read(box, KEY)).match(/<.*>/g).sort()).toEqual(expected.sort());
  for (const box of [first, second, remote]) box.git('fsck', '--strict', '--no-dangling');
});
