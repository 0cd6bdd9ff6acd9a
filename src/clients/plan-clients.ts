import type { Draft } from '../transaction/draft.ts';
import { teamAgents } from './agents.ts';
import { configuredHosts, isListed, listedClients } from './configured-hosts.ts';
import { planCapabilities, planCopilotFilesRemoval, planMissingCopilotFiles } from './copilot-files.ts';
import type { Host } from './host.ts';
import { findHost, parseHosts } from './hosts.ts';
import { copilot } from './hosts/copilot.ts';
import { planBlock, planBlockRemoval } from './managed-block.ts';
import { planMcpEntry, planMcpRemoval } from './plan-mcp.ts';
import { planProjectedFile, planProjectedFileRemoval, untouchedAgentFiles } from './projected-files.ts';
import { projectionOf } from './projection.ts';

export interface ClientOptions {
  /** Hosts to add to `clients` in config.json, as a person typed them. */
  add?: readonly string[];
  /** Replace generated text that was edited, after saving a copy. */
  force?: boolean;
  /** After a roster change: refresh the prompts, and install nothing else. */
  agentsOnly?: boolean;
}

/** Gives each configured host the coordinator, the members and the MCP entry. Returns the hosts' ids. */
export async function planClients(
  draft: Draft,
  { add = [], force = false, agentsOnly = false }: ClientOptions = {},
): Promise<string[]> {
  const team = await teamAgents(draft);
  if (hostsIn(draft).includes(copilot) || parseHosts(add).includes(copilot)) {
    if (!agentsOnly) planMissingCopilotFiles(draft, team.coordinator);
    planCapabilities(draft, team.coordinator);
  }
  const added = parseHosts(add).filter((host) => !isListed(draft.config(), host));
  const listed = listedClients(draft.config()) ?? [];
  if (added.length > 0) draft.updateConfig({ clients: [...listed, ...added.map(({ id }) => id)] });
  for (const id of listed.filter((name) => !findHost(name)))
    draft.workspace.caller.warn(
      `config.json lists the client "${id}", which this Squad does not know. It is kept.`,
    );

  const hosts = hostsIn(draft);
  const done = new Set<string>();
  for (const host of hosts) {
    for (const file of agentsOnly ? [] : host.mcp) await planMcpEntry(draft, file);
    // A team that never chose its hosts gets no new files from an upgrade.
    if (!isListed(draft.config(), host)) continue;
    const { files, blocks } = projectionOf(host, team);
    for (const file of files.filter(({ path }) => !done.has(path))) {
      planProjectedFile(draft, file, force);
      done.add(file.path);
    }
    for (const block of blocks) planBlock(draft, block, force);
    for (const path of [...untouchedAgentFiles(draft, host), ...(host.superseded ?? [])])
      if (!done.has(path)) planProjectedFileRemoval(draft, { path });
  }
  return hosts.map(({ id }) => id);
}

/** Takes out all that these hosts were given, except what a remaining host uses too. */
export async function planClientRemoval(draft: Draft, leaving: readonly Host[]): Promise<void> {
  const team = await teamAgents(draft);
  const staying = hostsIn(draft).filter((host) => !leaving.includes(host));
  const inUse = new Set(
    staying.flatMap((host) => [...projectionOf(host, team).files, ...host.mcp]).map(({ path }) => path),
  );
  for (const host of leaving) {
    const { files, blocks } = projectionOf(host, team);
    const others = [...untouchedAgentFiles(draft, host), ...(host.superseded ?? [])].map((path) => ({
      path,
    }));
    for (const file of [...files, ...others])
      if (!inUse.has(file.path)) planProjectedFileRemoval(draft, file);
    for (const block of blocks) planBlockRemoval(draft, block);
    for (const file of host.mcp) if (!inUse.has(file.path)) await planMcpRemoval(draft, file);
    if (host === copilot) planCopilotFilesRemoval(draft, team.coordinator);
  }
  const clients = (listedClients(draft.config()) ?? []).filter((id) => !leaving.includes(findHost(id)!));
  // No list at all means Copilot.
  draft.updateConfig({ clients: clients.length === 0 && staying.includes(copilot) ? undefined : clients });
}

function hostsIn(draft: Draft): Host[] {
  return configuredHosts(draft.config(), (file) => draft.files.exists(file));
}
