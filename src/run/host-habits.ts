import { SERVER, SERVER_NAME, type Host } from '../clients/host.ts';
import { packagePath } from '../package-path.ts';

/** This very Squad, whatever is on the agent's PATH. */
export const STATE_SERVER = {
  name: SERVER_NAME,
  command: process.execPath,
  args: [packagePath('dist/squad.cjs'), ...SERVER.args],
};

/** What a host needs when Squad drives it, beyond its command line. Nothing here approves or trusts anything. */
export interface Habits {
  args?: string[];
  /** Makes it ask before it acts. */
  askingEnv?: Record<string, string>;
  /** Its `--model` flag takes the names that charters use. */
  takesModel?: boolean;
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
    takesModel: true,
    runningTokenTotals: true,
  },
  claude: { userMcpFiles: ['.claude.json'] },
  opencode: {
    askingEnv: { OPENCODE_PERMISSION: JSON.stringify({ edit: 'ask', bash: 'ask', webfetch: 'ask' }) },
    userMcpFiles: ['.config/opencode/opencode.json', '.config/opencode/opencode.jsonc'],
  },
};

export function habitsOf(host: Host | undefined): Habits {
  return (host && HABITS[host.id]) ?? {};
}
