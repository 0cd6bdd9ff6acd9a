import { SERVER, SERVER_NAME, type Host } from '../clients/host.ts';
import { squadScript } from '../package-path.ts';
import { codexReader, copilotReader, openCodeReader, type RunReader } from './cost/run-readers.ts';

/** This very Squad, whatever is on the agent's PATH. */
export const STATE_SERVER = {
  name: SERVER_NAME,
  command: process.execPath,
  args: [squadScript(), ...SERVER.args],
};

/** What a host needs when Squad drives it, beyond its command line. Nothing here approves or trusts anything. */
export interface Habits {
  args?: string[];
  /** Runs once, alone, before the host's first start. Gives the environment that makes it ask before it acts. */
  prepare?(program: string, cwd: string, signal: AbortSignal): Promise<Record<string, string>>;
  /** What its `--model` flag calls a member's model. Undefined for one that it cannot have. */
  modelName?(model: string): string | undefined;
  /** Its ACP program has that flag too. */
  acpTakesModel?: boolean;
  reader?(): RunReader;
  /** The tokens that it reports after a turn are those of the whole session. */
  runningTokenTotals?: boolean;
  /** Below the home folder, where they differ from the project's. */
  userMcpFiles?: string[];
}

const { name, ...server } = STATE_SERVER;

const HABITS: Record<string, Habits> = {
  copilot: {
    // It ignores the servers that an ACP session names, and .mcp.json in a folder that is not trusted.
    args: ['--additional-mcp-config', JSON.stringify({ mcpServers: { [name]: server } })],
    modelName: (model) => model,
    acpTakesModel: true,
    reader: copilotReader,
    runningTokenTotals: true,
  },
  claude: {
    // Charters say claude-sonnet-4.5, as Copilot does, for claude-sonnet-4-5.
    modelName: (model) =>
      /^(claude-|sonnet|opus|haiku)/.test(model) ? model.replaceAll('.', '-') : undefined,
    userMcpFiles: ['.claude.json'],
  },
  codex: { modelName: (model) => (/^(gpt-|codex|o\d)/.test(model) ? model : undefined), reader: codexReader },
  opencode: {
    // This also has OpenCode set up its database, on which processes that start together would crash.
    async prepare(program, cwd, signal) {
      const { askingPermission, readPermission } = await import('./opencode-permission.ts');
      const own = await readPermission(program, cwd, signal);
      return { OPENCODE_PERMISSION: JSON.stringify(askingPermission(own)) };
    },
    modelName: (model) => (model.includes('/') ? model : undefined),
    reader: openCodeReader,
    userMcpFiles: ['.config/opencode/opencode.json', '.config/opencode/opencode.jsonc'],
  },
};

export function habitsOf(host: Host | undefined): Habits {
  return (host && HABITS[host.id]) ?? {};
}
