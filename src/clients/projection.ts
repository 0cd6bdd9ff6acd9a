import type { TeamAgents } from './agents.ts';
import { agentPath, COORDINATOR_ID, type Agent, type Host } from './host.ts';
import { copilot } from './hosts/copilot.ts';
import type { Block } from './managed-block.ts';
import { sealed, withSealComment } from './seal.ts';
import { builtInSkills, shippedText, type GeneratedFile } from './shipped.ts';

export interface ProjectedFile extends GeneratedFile {
  /** A member's name may be one that the user has already given to an agent of their own. */
  isMember?: boolean;
}

/** What one host gets, apart from its MCP entry. */
export interface Projection {
  files: ProjectedFile[];
  blocks: Block[];
}

export function projectionOf(host: Host, { coordinator, members }: TeamAgents): Projection {
  const pointer = shippedText('clients/pointer.md', {
    host: host.title,
    coordinator: agentPath(host, COORDINATOR_ID),
  });
  const agentFile = (agent: Agent): ProjectedFile => ({
    path: agentPath(host, agent.id),
    content: host.agents.render({ ...agent, prompt: withSealComment(agent.prompt) }),
    isMember: !agent.isCoordinator,
  });
  const files = (host === copilot ? members : [coordinator, ...members]).map(agentFile);
  const markdown = host.skillsFolder ? builtInSkills(host.skillsFolder) : [];
  if (host.rule)
    markdown.push({
      path: host.rule.path,
      content: host.rule.render({ pointer, coordinator: coordinator.prompt }),
    });
  files.push(...markdown.map(({ path, content }) => ({ path, content: withSealComment(content) })));

  const blocks: Block[] = [];
  if (host.instructions) blocks.push({ ...host.instructions, host: host.id, body: pointer, comment: 'html' });
  if (host.gitIgnore)
    blocks.push({ path: '.gitignore', host: host.id, body: host.gitIgnore, comment: 'hash' });
  return { files: files.map((file) => ({ ...file, content: sealed(file.content) })), blocks };
}
