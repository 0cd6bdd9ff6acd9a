import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { Workspace } from '../backends/workspace.ts';
import { RefusedError, UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { oneLine, plainText } from '../text.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { planDecision } from './decide.ts';
import { joinEntries, storedEntries } from './entry-bytes.ts';
import { shortened } from './entry-text.ts';
import { findEntry } from './find-entry.ts';
import { formatFrontMatter, splitFrontMatter } from './front-matter.ts';
import { classify, MEMORY_CLASSES, type MemoryClass } from './memory-classes.ts';
import { idOf } from './memory-entries.ts';
import { DIRECTIVES, isInboxKey, POLICY_INBOX } from './memory-kinds.ts';
import { eraseFromIndex } from './search/forget.ts';
import type { Found } from './search/memory-index.ts';

export interface StoredMemory {
  id: string;
  class: MemoryClass;
  key: string;
}

export const AUDIT_KEY = 'memory/audit.jsonl';
export const memoryClass = z.enum(MEMORY_CLASSES);
const text = z.string().check(z.trim(), z.minLength(1, 'must not be empty'));

const NOT_STORED: Partial<Record<MemoryClass, string>> = {
  TRANSIENT: 'Put it in a log, or give another class.',
  FORBIDDEN: 'Replace any secret with a placeholder.',
  COPILOT_MEMORY: 'Squad sends memory to no outside provider. Use the class LOCAL.',
};

/** A decision goes to `decisions.md`, an approved policy to `directives.md` too, and the rest to a note under `memory/`. */
export const writeMemory = defineOperation(
  z.object({
    content: text,
    title: z.optional(z.string()),
    author: z.optional(z.string()),
    class: z.optional(memoryClass),
    approved: z.optional(z.boolean().check(z.describe('A person approved this policy, so it binds at once'))),
  }),
  async (workspace, { content, approved, ...given }): Promise<StoredMemory> => {
    const { class: kind, reason } = await classify(content, given.class);
    if (NOT_STORED[kind])
      throw new RefusedError(`${kind} memory is not stored. ${reason} ${NOT_STORED[kind]}`);
    const title = shortened(oneLine(given.title?.trim() || content.split('\n', 1)[0]!), 200);
    const by = shortened(oneLine(given.author ?? ''), 200) || 'unknown';
    return change(workspace, { message: `Remember: ${title}`, agent: given.author }, async (draft) => {
      const binds = kind === 'DECISION' || (kind === 'POLICY' && approved);
      const stored = await (binds ? planBinding : planNote)(draft, { kind, title, by, content });
      await planAudit(draft, { action: 'write', ...stored, actor: by });
      return stored;
    });
  },
);

export const promoteMemory = defineOperation(
  z.object({ id: text, targetClass: memoryClass, actor: z.optional(z.string()) }),
  async (workspace, { id, targetClass: kind, actor }): Promise<StoredMemory> => {
    if (kind !== 'DECISION' && kind !== 'POLICY')
      throw new UsageError('A memory can be promoted to DECISION or POLICY only.');
    const [found] = await findEntry(workspace, id);
    const { title, source } = found;
    if (found.superseded)
      throw new RefusedError(`${id} is superseded. Promote the decision that replaced it.`);
    const replaced = source.kind === 'decision' || source.kind === 'rule' ? found : undefined;
    const content = replaced
      ? (/^\*\*What:\*\* (.+)/m.exec(found.text)?.[1] ?? title)
      : splitFrontMatter(found.text).body.trim();
    const note = {
      kind,
      title: title.replace(/^\d{4}-\S+ /, ''),
      by: actor || found.author || 'unknown',
      content,
    };
    return change(workspace, { message: `Promote: ${title}`, agent: actor }, async (draft) => {
      const stored = await planBinding(draft, note, replaced);
      if (source.key.startsWith('memory/')) draft.state.delete(source.key);
      await planAudit(draft, { action: 'promote', ...stored, from: found.id, actor });
      return stored;
    });
  },
);

/** Gives the keys that held the entry. Git's history still has it. */
export const deleteMemory = defineOperation(
  z.object({ id: text, actor: z.optional(z.string()) }),
  async (workspace, { id, actor }): Promise<string[]> => {
    const copies = await ownCopies(workspace, id);
    const held = await change(
      workspace,
      { message: `Forget: ${copies[0]!.title}`, agent: actor },
      async (draft) => {
        const keys = [...new Set(copies.map(({ source }) => source.key))];
        for (const key of keys) await planRemoval(draft, key, copies[0]!.id);
        await planAudit(draft, { action: 'delete', id: copies[0]!.id, key: keys[0], actor });
        return keys;
      },
    );
    eraseFromIndex(workspace, held);
    return held;
  },
);

interface Note {
  kind: MemoryClass;
  title: string;
  by: string;
  content: string;
}

async function planBinding(
  draft: Draft,
  { kind, title, by, content }: Note,
  replaced?: Found,
): Promise<StoredMemory> {
  const standing = kind === 'POLICY';
  const why = `Recorded as ${kind} memory.`;
  const { id, key } = await planDecision(draft, { title, by, what: content, why, standing }, replaced);
  return { id, class: kind, key: standing ? DIRECTIVES : key };
}

function planNote(draft: Draft, { kind, title, by, content }: Note): StoredMemory {
  const id = randomUUID();
  const key = `${kind === 'POLICY' ? POLICY_INBOX : 'memory/local'}/${id}.md`;
  const header = formatFrontMatter({ id, class: kind, title, author: by, created: new Date().toISOString() });
  draft.state.write(key, `${header}\n${content}\n`);
  return { id, class: kind, key };
}

/** The trail says who did what, and never holds the content. */
function planAudit(draft: Draft, record: Record<string, unknown>): Promise<void> {
  return draft.state.append(
    AUDIT_KEY,
    `${JSON.stringify({ timestamp: new Date().toISOString(), ...record })}\n`,
  );
}

async function ownCopies(workspace: Workspace, id: string): Promise<Found[]> {
  const copies = await findEntry(workspace, id);
  const own = copies.filter(
    ({ source }) => !source.team && !['skill', 'log', 'transcript'].includes(source.kind),
  );
  if (own.length === 0)
    throw new RefusedError(`${id} is in ${copies[0].source.key}, which is not this team's own memory.`);
  return own;
}

async function planRemoval(draft: Draft, key: string, id: string): Promise<void> {
  const content = (await draft.state.read(key)) ?? Buffer.alloc(0);
  if (key.startsWith('memory/') || (idOf(plainText(content)) === id && isInboxKey(key)))
    return draft.state.delete(key);
  const { bom, entries } = storedEntries(key, content);
  const kept = entries.filter((entry) => idOf(entry.text) !== id);
  if (kept.length === entries.length)
    throw new RefusedError(`${id} cannot be taken out of ${key} alone. Edit or delete that key.`);
  draft.state.write(key, joinEntries(bom, kept));
}
