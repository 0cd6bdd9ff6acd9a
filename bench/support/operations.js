// Every operation that ends by itself, through each face that offers it, in the order in which they run.
import { memory } from './operations/memory.js';
import { helper, row } from './operations/row.js';
import { run } from './operations/run.js';
import { lastingSetup, setup } from './operations/setup.js';
import { sharing } from './operations/sharing.js';
import { lastingTeamChanges, team } from './operations/team.js';

export const operations = {
  '--version': row('--version'),
  '--help': row('--help'),
  openSquad: helper('openSquad', ({ workspace }) => [{ cwd: workspace.root }]),
  status: row('status', 'status'),
  ...memory,
  ...team,
  ...setup,
  ...sharing,
  ...run,
  ...lastingTeamChanges,
  ...lastingSetup,
};

const NOT_TIMED = [
  [/^start$/, 'It lasts as long as the person uses its terminal.'],
  [/^[A-Z]/, 'A class.'],
  [/^define[A-Z]/, 'It checks one object of squad.config.ts, and "build" is timed.'],
  [/^(classOf|describePlan|parseCharter|personalTeamRoot)$/, 'It reads no state.'],
  [/^uninstallClients$/, 'It is openSquad and removeClients.'],
];

/** Throws unless each command, tool and SDK function has a row or a reason to have none. */
export function requireAllTimed({ commands, tools, functions }) {
  const rows = Object.entries(operations);
  // A row's name starts with its command.
  const commandOf = (name) =>
    commands
      .filter((command) => new RegExp(`^${command}($|[ ,])`).test(name))
      .toSorted()
      .at(-1);
  const untimed = (names, timed) =>
    names.filter((name) => !timed.includes(name) && !NOT_TIMED.some(([pattern]) => pattern.test(name)));
  const missing = [
    ...untimed(
      commands,
      rows.map(([name, { cli }]) => cli && commandOf(name)),
    ).map((name) => `squad ${name}`),
    ...untimed(
      tools,
      rows.map(([, { mcp }]) => mcp),
    ).map((name) => `the tool ${name}`),
    ...untimed(
      functions,
      rows.map(([, { sdk }]) => sdk),
    ).map((name) => `${name}()`),
  ];
  if (missing.length > 0)
    throw new Error(`Neither timed nor excluded in bench/support/operations.js: ${missing.join(', ')}`);
}
