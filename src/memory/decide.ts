import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { Workspace } from '../backends/workspace.ts';
import { UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import { oneLine } from '../text.ts';
import { dayOf } from './dates.ts';
import { planRule, planRuleRetirement } from './directives.ts';
import { requireLastingFile } from './durability.ts';
import { asBody, formatFields, withEntry } from './entry-text.ts';
import { DECISIONS } from './memory-kinds.ts';
import type { Found } from './search/memory-index.ts';

export interface Decision {
  id: string;
  key: string;
  title: string;
  standing: boolean;
  /** The decision that this one replaces. */
  supersedes?: { id: string; title: string };
}

const line = (maxLength: number): z.ZodMiniString<string> =>
  z.string().check(z.maxLength(maxLength), z.overwrite(oneLine), z.minLength(1, 'must not be empty'));

const input = z.object({
  title: line(2000),
  by: line(200),
  why: z.string().check(z.trim(), z.minLength(1, 'must not be empty')),
  /** What was decided, if the title does not say it all. */
  what: z.optional(z.string()),
  references: z.optional(z.array(z.string())),
  standing: z.optional(z.boolean()),
  supersedes: z.optional(z.string()),
  allowSecret: z.optional(z.boolean()),
});

export const decide = defineOperation(input, async (workspace, given): Promise<Decision> => {
  const replaced =
    given.supersedes === undefined ? undefined : await findDecision(workspace, given.supersedes);
  const options = { message: `Decide: ${given.title}`, agent: given.by, allowSecret: given.allowSecret };
  return change(workspace, options, (draft) => planDecision(draft, given, replaced));
});

export async function planDecision(
  draft: Draft,
  { title, by, why, what, references, standing = false }: Omit<z.output<typeof input>, 'supersedes'>,
  replaced?: Pick<Found, 'id' | 'title'>,
): Promise<Decision> {
  const id = randomUUID();
  const fields = formatFields({
    By: oneLine(by),
    What: what?.trim() ? asBody(what) : oneLine(title),
    References: references?.map(oneLine).join(', '),
    Why: asBody(why),
    Supersedes: replaced && `${replaced.id} (${replaced.title})`,
    ID: id,
  });
  const entry = `### ${dayOf(new Date())}: ${oneLine(title)}\n${fields}`;
  await requireLastingFile(draft, DECISIONS);
  draft.state.write(DECISIONS, withEntry(await draft.state.read(DECISIONS), entry, 'Decisions'));
  if (replaced) await planRuleRetirement(draft, replaced.id);
  if (standing) await planRule(draft, oneLine(what?.trim() ? what : title), id);
  return {
    id,
    key: DECISIONS,
    title,
    standing,
    supersedes: replaced && { id: replaced.id, title: replaced.title },
  };
}

async function findDecision(workspace: Workspace, id: string): Promise<Found> {
  const { findEntry } = await import('./find-entry.ts');
  const [found] = await findEntry(workspace, id);
  if (found.source.kind !== 'decision' && found.source.kind !== 'rule')
    throw new UsageError(
      `${id} is an entry in ${found.source.key}. Only a decision or a rule can be superseded.`,
    );
  return found;
}
