import * as z from 'zod/mini';
import { briefing } from '../../memory/briefing.ts';
import { decide } from '../../memory/decide.ts';
import { diff } from '../../memory/history/diff.ts';
import { formatDiff, formatLog } from '../../memory/history/format-changes.ts';
import { log } from '../../memory/history/log.ts';
import { readStateAt, restoreState } from '../../memory/history/past-state.ts';
import { formatNap, nap } from '../../memory/nap.ts';
import { formatHits, search } from '../../memory/search.ts';
import { defineTool } from '../tool.ts';

const described = (description: string): z.ZodMiniString<string> => z.string().check(z.describe(description));

export default [
  defineTool({
    name: 'squad_context',
    description:
      "Call before a task. Gives an agent's charter, the standing rules, the current focus, and the decisions, history and skills that matter for the task.",
    input: briefing.input,
    readOnly: true,
    run: async (workspace, input) => (await briefing(workspace, input)).text,
  }),
  defineTool({
    name: 'squad_search',
    description:
      'Search decisions, histories, archives, logs, skills and transcripts. Best matches come first.',
    input: search.input,
    readOnly: true,
    run: async (workspace, input) => formatHits(await search(workspace, input)),
  }),
  defineTool({
    name: 'squad_decide',
    description: 'Record a decision for the whole team. It is visible to everyone at once.',
    input: z.object({
      author: described('Who decided'),
      summary: described('The decision, in one line'),
      body: described('Why, and any detail'),
      references: z.optional(z.array(z.string())),
      standing: z.optional(z.boolean().check(z.describe('Make it a permanent rule, in every briefing'))),
      supersedes: z.optional(described('The id of the decision that this one replaces')),
    }),
    failure: 'Failed to write decision',
    async run(workspace, { author, summary, body, ...rest }) {
      const { key, id } = await decide(workspace, { title: summary, by: author, why: body, ...rest });
      return `Decision written: ${key} (ID: ${id})`;
    },
  }),
  defineTool({
    name: 'squad_nap',
    description: 'Fold the inbox into decisions.md and move old entries to archives. No line is lost.',
    input: nap.input,
    run: async (workspace, input) => formatNap(await nap(workspace, input)),
  }),
  defineTool({
    name: 'squad_log',
    description: 'Show who changed which entries of team memory, and when. Newest first.',
    input: log.input,
    readOnly: true,
    run: async (workspace, input) => formatLog(await log(workspace, input)),
  }),
  defineTool({
    name: 'squad_diff',
    description: 'Show the entries of team memory that differ between two revisions or dates.',
    input: diff.input,
    readOnly: true,
    run: async (workspace, input) => formatDiff(await diff(workspace, input)),
  }),
  defineTool({
    name: 'squad_state_read_at',
    description: "Read one file of the team's state as it was at a date, or at an id from squad_log.",
    input: readStateAt.input,
    readOnly: true,
    run: async (workspace, input) => (await readStateAt(workspace, input)).toString(),
  }),
  defineTool({
    name: 'squad_state_restore',
    description: 'Give one file of team memory the content it had at a date, or at an id from squad_log.',
    input: z.omit(restoreState.input, { allowSecret: true }),
    failure: 'Failed to restore state',
    async run(workspace, input) {
      await restoreState(workspace, input);
      return `State restored: ${input.key}`;
    },
  }),
];
