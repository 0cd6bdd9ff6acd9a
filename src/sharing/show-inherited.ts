import * as z from 'zod/mini';
import { inheritedSources } from '../memory/inherited.ts';
import { defineOperation } from '../operation.ts';
import { plainText } from '../text.ts';
import { requireNamed } from './source.ts';

export interface InheritedFile {
  source: string;
  key: string;
  text: string;
  /** The source, or `this team`, whose own skill or policy is used instead. */
  overriddenBy?: string;
}

/** Decisions, wisdom and routing add up across sources. Of a skill or the casting policy, the closest wins. */
const REPLACED_WHOLE = /^(skills\/[^/]+\/SKILL\.md|casting\/policy\.json)$/i;

/** What the team inherits, lowest priority first. */
export const showInherited = defineOperation(
  z.object({ name: z.optional(z.string()) }),
  async (workspace, { name }): Promise<InheritedFile[]> => {
    const sources = await inheritedSources(workspace);
    const closestFirst = [
      ...sources,
      { name: 'this team', snapshot: await workspace.state.snapshot() },
    ].reverse();
    const hint = 'See "squad upstream list".';
    const inherited: InheritedFile[] = [];
    for (const source of name === undefined
      ? sources
      : [requireNamed(sources, name, 'readable upstream', hint)]) {
      for (const { key } of await source.snapshot.files()) {
        const replaceable = REPLACED_WHOLE.test(key);
        if (!replaceable && (key.startsWith('skills/') || !key.endsWith('.md'))) continue;
        const file: InheritedFile = {
          source: source.name,
          key,
          text: plainText(await source.snapshot.read(key)),
        };
        for (const closer of replaceable ? closestFirst.slice(0, closestFirst.indexOf(source)) : [])
          if (await closer.snapshot.exists(key)) file.overriddenBy ??= closer.name;
        inherited.push(file);
      }
    }
    return inherited;
  },
);
