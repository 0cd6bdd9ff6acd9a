import * as api from '../../dist/index.js';
import { entry } from './generate-team.js';
import { connect } from './mcp-client.js';
import { elapsed, median } from './measure.js';
import { ours } from './scratch.js';

export const sdk = { ...api };

const MOST_RUNS = { cli: 3, mcp: 5, sdk: 3 };
/** An operation is not repeated once its runs have taken this long, with their preparation. */
const LEAST_RUNS = Number(process.env.SQUAD_BENCH_RUNS ?? 1);
const ENOUGH_MS = 500;

/** Opens the team in `root` through all three faces. `time` gives a row's median milliseconds through one. */
export async function openFaces(root) {
  const server = await connect(root, ours.command, ours.env);
  const timedWorkspace = await sdk.openSquad({ cwd: root, warn() {} });
  // Runs are prepared through a second workspace, so that they warm no cache. As a `cli`, it can undo anything.
  const workspace = await sdk.openSquad({ cwd: root, face: 'cli', warn() {} });
  const bound = Object.entries(sdk).map(([name, call]) => [name, (input) => call(workspace, input)]);
  const squad = { ...Object.fromEntries(bound), workspace };

  // Each gives the work to time.
  const faces = {
    cli(operation, given) {
      const [cwd, args] = [operation.cwd?.(given) ?? root, operation.cli(given)];
      return () => ours.run(cwd, args, operation.stdin ?? entry());
    },
    mcp(operation, given) {
      const input = operation.input(given);
      return () => server.call(operation.mcp, input);
    },
    async sdk(operation, given) {
      const args = await operation.args?.({ ...squad, workspace: timedWorkspace });
      const input = operation.input(given);
      return async () => {
        const result = await sdk[operation.sdk](...(args ?? [timedWorkspace, input]));
        // `loop` and `triage` count a failed cycle, and do not throw.
        if (result?.failed > 0) throw new Error(`A cycle of ${operation.sdk}() failed.`);
        await result?.close?.();
      };
    },
  };
  const undoable = async () =>
    (await squad.listUndo()).filter(({ undoes, undone }) => !undoes && !undone).map(({ id }) => id);

  async function timeOnce(operation, face) {
    const earlier = operation.undo && (await undoable());
    const time = await elapsed(await faces[face](operation, await operation.given?.(squad)));
    for (const id of earlier ? await undoable() : []) if (!earlier.includes(id)) await squad.undo({ id });
    return time;
  }

  async function time(operation, face) {
    // The first run fills caches.
    await timeOnce(operation, face);
    const [times, start] = [[], performance.now()];
    do times.push(await timeOnce(operation, face));
    while (
      times.length < LEAST_RUNS ||
      (times.length < MOST_RUNS[face] && performance.now() - start < ENOUGH_MS)
    );
    return median(times);
  }

  const close = () => Promise.all([server, workspace, timedWorkspace].map((one) => one.close()));
  return { server, time, close };
}
