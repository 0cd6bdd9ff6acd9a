export const ALIASES: ReadonlyMap<string, string> = new Map([
  ['heartbeat', 'doctor'],
  ['hire', 'cast'],
  ['watch', 'triage'],
]);

const NO_SUBTEAMS = 'Run "squad init" in a subdirectory to give it a team of its own.';
const SHARE_INSTEAD = 'Use "squad upstream add" to inherit from another team, or "squad link" to share one.';
const REMOTE_INSTEAD = 'Use "squad start --tunnel".';

/** Upstream Squad's commands that we lack, each with what to use instead. */
export const REFUSED_COMMANDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    aspire: 'Squad sends no telemetry. Use "squad cost" and "squad log".',
    config: 'Edit .squad/config.json; "squad doctor" checks it.',
    consult: 'Use "squad init --global", then "squad link" to that team.',
    'copilot-bridge': 'Use "squad shell", which drives Copilot over the Agent Client Protocol.',
    dashboard: 'Use "squad status" and "squad log".',
    delegate: SHARE_INSTEAD,
    discover: SHARE_INSTEAD,
    economy: 'Set "defaultModel" or "agentModelOverrides" in .squad/config.json.',
    externalize: 'Use "squad upgrade --state-backend orphan" to keep memory out of the work tree.',
    extract: 'Use "squad export" or "squad plugin pack".',
    health: 'Use "squad doctor --strict".',
    'init-remote': 'Use "squad init --mode remote PATH".',
    internalize: '"squad upgrade" takes external state in.',
    memory: 'Use "squad decide", "squad search" and "squad state", or the memory.* MCP tools.',
    migrate: 'Use "squad upgrade --migrate-directory" or "squad upgrade --state-backend NAME".',
    personal: 'Use "squad init --global".',
    preset: 'Use "squad init --preset default", or "squad export" and "squad import".',
    rc: REMOTE_INSTEAD,
    'rc-tunnel': REMOTE_INSTEAD,
    registry: SHARE_INSTEAD,
    'remote-control': REMOTE_INSTEAD,
    roles: 'Use "squad cast --role ROLE"; any role is accepted.',
    schedule: 'Use "squad loop", or run "squad loop --once" from your own scheduler.',
    skill: 'Put skills in .squad/skills/, or use "squad plugin install".',
    streams: NO_SUBTEAMS,
    subsquads: NO_SUBTEAMS,
    workstreams: NO_SUBTEAMS,
  }),
);

/** Upstream's flags for every command. */
export const REFUSED_FLAGS: Readonly<Record<string, string>> = { economy: REFUSED_COMMANDS.get('economy')! };
