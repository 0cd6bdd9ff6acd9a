import * as path from 'node:path';
import { plainText } from '../../text.ts';
import type { Draft } from '../../transaction/draft.ts';
import { charterKey } from '../charter.ts';
import { CONFIG_FILES } from '../generated.ts';
import { proseLines } from '../markdown/lines.ts';
import { sectionsCalled } from '../markdown/sections.ts';
import { readRoster } from '../roster.ts';
import { readRouting } from '../routing.ts';
import type { AgentDefinition, SquadDefinition } from './builders.ts';
import { builtFiles } from './built-files.ts';
import { PACKAGE_NAME } from './load-definition.ts';

/**
 * Writes `squad.config.ts` for the team as it stands in the draft, unless there is a config. Files that this
 * draft creates get their built form at once; older ones wait for the first `squad build`.
 */
export async function planSdkConfig(draft: Draft): Promise<void> {
  if (CONFIG_FILES.some((file) => draft.files.exists(file))) return;
  const definition = await definitionOf(draft);
  draft.files.write('squad.config.ts', sourceOf(definition));
  for (const [key, text] of (await builtFiles(draft, definition)).files)
    if (!(await draft.state.written.base.exists(key))) draft.state.write(key, text);
}

async function definitionOf(draft: Draft): Promise<SquadDefinition> {
  const team = plainText(await draft.state.read('team.md'));
  const agents: AgentDefinition[] = [];
  for (const { id, name, role, kind, active } of await readRoster(draft.state)) {
    const charter = (await draft.state.exists(charterKey(id))) ? draft.pathOf(charterKey(id)) : undefined;
    if (kind === 'agent')
      agents.push({ name, role: role || name, charter, status: active ? undefined : 'inactive' });
  }
  const { rules, defaultAgent } = await readRouting(draft.state);
  return {
    team: {
      name: path.basename(draft.workspace.root),
      description: proseLines(team)
        .find(({ text }) => text.startsWith('>'))
        ?.text.slice(1)
        .trim(),
      projectContext: sectionsCalled(team, /^project context$/)[0]
        ?.text.replace(/^.*/, '')
        .trim(),
      members: agents.map(({ name }) => name),
    },
    agents,
    routing: {
      rules: rules
        .filter(({ kind, owners }) => kind !== 'label' && owners.length > 0)
        .flatMap(({ kind, subject, globs, owners, examples }) =>
          (kind === 'path' ? globs : [subject]).map((pattern) => ({
            pattern,
            agents: owners,
            description: examples || undefined,
          })),
        ),
      defaultAgent,
    },
  };
}

function sourceOf({ team, agents, routing }: SquadDefinition): string {
  const fields = (object: object): string[] =>
    Object.entries(object)
      .filter(([, value]) => value !== undefined)
      .map(
        ([key, value]) =>
          `${key}: ${Array.isArray(value) ? `[${value.map((item) => JSON.stringify(item)).join(', ')}]` : JSON.stringify(value)}`,
      );
  const inline = (object: object): string => `{ ${fields(object).join(', ')} }`;
  const lines = (indent: string, items: string[]): string =>
    items.map((item) => `${indent}${item},\n`).join('');
  return `import { defineAgent, defineRouting, defineSquad, defineTeam } from "${PACKAGE_NAME}";

// Run "squad build" after each change.
export default defineSquad({
  team: defineTeam({
${lines('    ', fields(team))}  }),
  agents: [
${lines(
  '    ',
  agents.map((agent) => `defineAgent(${inline(agent)})`),
)}  ],
  routing: defineRouting({
${lines('    ', fields({ defaultAgent: routing!.defaultAgent }))}    rules: [
${lines('      ', routing!.rules.map(inline))}    ],
  }),
});
`;
}
