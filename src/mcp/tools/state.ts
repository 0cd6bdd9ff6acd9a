import * as z from 'zod/mini';
import { appendState, deleteState, listState, readState, writeState } from '../../memory/state-keys.ts';
import { defineTool } from '../tool.ts';

const key = z.string().check(z.describe('A path relative to .squad/, such as agents/scribe/history.md'));
const agent = z.optional(z.string().check(z.describe('Your name, for the history')));

/** Upstream's class names, which its prompts look for in the health report. */
const STORAGE_NAMES: Record<string, string> = {
  local: 'WorktreeBackend',
  orphan: 'OrphanBranchBackend',
  'two-layer': 'TwoLayerBackend',
  'git-notes': 'GitNotesBackend',
};

export default [
  defineTool({
    name: 'squad_state_read',
    description: "Read one file of the team's state, wherever it is stored.",
    input: z.object({ key }),
    readOnly: true,
    run: async (workspace, input) => (await readState(workspace, input)).toString(),
  }),
  defineTool({
    name: 'squad_state_write',
    description: 'Replace one file of team memory. To add to a file, use squad_state_append.',
    input: z.object({ key, content: z.string(), agent }),
    failure: 'Failed to write state',
    async run(workspace, input) {
      await writeState(workspace, input);
      return `State written: ${input.key}`;
    },
  }),
  defineTool({
    name: 'squad_state_append',
    description:
      'Add text to the end of one file of team memory. No newline is added. Safe beside other writers.',
    input: z.object({ key, content: z.string(), agent }),
    failure: 'Failed to append state',
    async run(workspace, input) {
      await appendState(workspace, input);
      return `State appended: ${input.key}`;
    },
  }),
  defineTool({
    name: 'squad_state_delete',
    description: 'Delete one file of team memory.',
    input: z.object({ key, agent }),
    failure: 'Failed to delete state',
    async run(workspace, input) {
      await deleteState(workspace, input);
      return `State deleted: ${input.key}`;
    },
  }),
  defineTool({
    name: 'squad_state_list',
    description: "List the names in one folder of the team's state, or at its top.",
    input: listState.input,
    readOnly: true,
    failure: 'Failed to list state',
    run: async (workspace, input) => (await listState(workspace, input)).join('\n') || '(empty)',
  }),
  defineTool({
    name: 'squad_state_health',
    description: 'Check that the state backend opens, and name it.',
    input: z.object({}),
    readOnly: true,
    async run(workspace) {
      const { name } = (await workspace.authority()).backend;
      return `State backend storage: ${STORAGE_NAMES[name] ?? name}`;
    },
  }),
];
