import { spawnSync } from 'node:child_process';

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Runs a program, which must succeed, and gives its output. */
export function run(cwd, [command, ...args], options = {}) {
  const result = spawnSync(command, args, {
    cwd,
    input: '',
    maxBuffer: 1 << 30,
    encoding: 'utf8',
    ...options,
  });
  if (result.status !== 0)
    throw new Error(
      `${command} ${args.join(' ')} failed in ${cwd}:\n${result.error ?? ''}${result.stdout}${result.stderr}`,
    );
  return result.stdout;
}

export async function elapsed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median milliseconds of `work`, after one run to warm up. `prepare` is not timed, and gives `work` its argument. */
export async function timed(runs, work, prepare = (index) => index) {
  const times = [];
  for (let index = 0; index <= runs; index++) {
    const prepared = await prepare(index);
    times.push(await elapsed(() => work(prepared)));
  }
  return median(times.slice(1));
}

export function printTable(title, header, rows) {
  const cell = (value) => (typeof value === 'number' ? value.toFixed(value < 10 ? 1 : 0) : value);
  const line = (cells) => `| ${cells.map(cell).join(' | ')} |`;
  console.log(
    [`\n### ${title}\n`, line(header), line(header.map(() => '---')), ...rows.map(line)].join('\n'),
  );
}
