import { words } from '../generate-team.js';

/**
 * One row of the table: the command line, the SDK function and the MCP tool, and the `input` of the last two.
 * `cli` and `input` may be functions of what `given` returns. A row can also have:
 * - `given(squad)`, which prepares each run through the SDK;
 * - `undo`, which takes back between runs what the CLI, the SDK and `given` changed;
 * - `args(squad)`, for an SDK function that does not take a workspace and an input;
 * - `stdin` and `cwd(given)` for the command, and `only`, a list of backends.
 */
export function row(cli, sdk, mcp, input = {}) {
  const argumentsOf = (given) => (typeof cli === 'function' ? cli(given) : cli);
  const split = (line) => (typeof line === 'string' ? line.split(' ') : line);
  return {
    cli: cli && ((given) => split(argumentsOf(given))),
    sdk,
    mcp,
    input: typeof input === 'function' ? input : () => input,
  };
}

/** MCP tools keep no journal, so a row that is undone has none. */
export const undone = (cli, sdk, input) => ({ ...row(cli, sdk, null, input), undo: true });
export const after = (given, operation) => ({ ...operation, given });
export const only = (backends, operation) => ({ ...operation, only: backends });
export const helper = (sdk, args) => ({ ...row(null, sdk), args });

export const KEY = 'agents/agent1/history.md';
export const QUERY = words(40).split(' ').slice(-3).join(' ');
export const fresh = () => words(3) + Math.random();
export const freshName = () => `N${Math.random().toString(36).slice(2, 10)}`;
