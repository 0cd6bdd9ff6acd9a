// Upstream Squad's memory tools. Some hosts drop a name with a dot, so no prompt of ours relies on these.
import * as z from 'zod/mini';
import {
  AUDIT_KEY,
  deleteMemory,
  memoryClass,
  promoteMemory,
  writeMemory,
} from '../../memory/classed-memory.ts';
import { classify, type MemoryClass } from '../../memory/memory-classes.ts';
import { POLICY_INBOX } from '../../memory/memory-kinds.ts';
import { search, type SearchHit } from '../../memory/search.ts';
import { plainText } from '../../text.ts';
import { defineTool } from '../tool.ts';

const AUDIT_LINES = 200;

function classOfHit({ key, kind, standing }: SearchHit): MemoryClass {
  if (standing || key.startsWith(POLICY_INBOX)) return 'POLICY';
  return kind === 'decision' ? 'DECISION' : 'LOCAL';
}

export default [
  defineTool({
    name: 'memory.classify',
    description: 'Say which class of memory a text belongs to. Stores nothing.',
    input: z.object({ content: z.string(), class: z.optional(memoryClass) }),
    readOnly: true,
    async run(_workspace, input) {
      const { class: kind, reason } = await classify(input.content, input.class);
      return `${kind}: ${reason}`;
    },
  }),
  defineTool({
    name: 'memory.write',
    description: 'Store a fact, decision or policy in team memory.',
    input: writeMemory.input,
    async run(workspace, input) {
      const { class: kind, id, key } = await writeMemory(workspace, input);
      return `Stored ${kind} memory ${id} at ${key}`;
    },
  }),
  defineTool({
    name: 'memory.search',
    description: 'Search team memory. Superseded entries are left out.',
    input: z.pick(search.input, { query: true }),
    readOnly: true,
    async run(workspace, input) {
      const hits = (await search(workspace, input)).filter(({ superseded }) => !superseded);
      return (
        hits.map((hit) => `${hit.id} [${classOfHit(hit)}] ${hit.title}: ${hit.snippet}`).join('\n') ||
        'Nothing matches.'
      );
    },
  }),
  defineTool({
    name: 'memory.promote',
    description: 'Make an entry a DECISION, or a POLICY that is in every briefing.',
    input: promoteMemory.input,
    async run(workspace, input) {
      const { class: kind, id, key } = await promoteMemory(workspace, input);
      return `Promoted ${input.id} to ${kind} memory ${id} at ${key}`;
    },
  }),
  defineTool({
    name: 'memory.delete',
    description: 'Remove one entry from team memory, by its id.',
    input: deleteMemory.input,
    run: async (workspace, input) =>
      `Deleted memory ${input.id} from ${(await deleteMemory(workspace, input)).join(', ')}`,
  }),
  defineTool({
    name: 'memory.audit',
    description: `List the last ${AUDIT_LINES} writes, promotions and deletions made with the memory tools.`,
    input: z.object({}),
    readOnly: true,
    async run(workspace) {
      const lines = plainText(await workspace.state.read(AUDIT_KEY))
        .trim()
        .split('\n');
      return lines.slice(-AUDIT_LINES).join('\n') || 'Nothing is recorded.';
    },
  }),
];
