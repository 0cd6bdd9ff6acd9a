import * as fs from 'node:fs';
import * as path from 'node:path';
import * as z from 'zod/mini';
import { screenSecrets } from '../../backends/screen-secrets.ts';
import type { Snapshot } from '../../backends/snapshot.ts';
import { MissingError, RefusedError, UsageError } from '../../errors.ts';
import { statOf, unlessMissing } from '../../files.ts';
import { entryIdentity, splitEntries, type Entry } from '../../merge/entries.ts';
import type { TeamFiles } from '../../memory/sources/export-file.ts';
import { defineOperation } from '../../operation.ts';
import { formatJson, plainText } from '../../text.ts';
import { change } from '../../transaction/change.ts';
import { isExecutableKey, planExecutable } from '../executable.ts';
import { skillsElsewhere } from '../skills-elsewhere.ts';
import { nameFor, requireNamed } from '../source.ts';

const input = z.object({
  name: z.string(),
  skills: z._default(z.array(z.string()), []),
  /** Each takes the decisions whose title holds it. */
  decisions: z._default(z.array(z.string().check(z.regex(/\S/, 'must not be empty'))), []),
  description: z.optional(z.string()),
  out: z.optional(z.string()),
  allowSecret: z.optional(z.boolean()),
});

export interface PackedPlugin {
  folder: string;
  files: string[];
  decisions: string[];
}

/** Writes the chosen skills and decisions to a new folder, ready to commit to a marketplace. */
export const packPlugin = defineOperation(input, async (workspace, options): Promise<PackedPlugin> => {
  const name = nameFor(options.name, options.name);
  const folder = path.resolve(options.out ?? name);
  if (options.skills.length + options.decisions.length === 0)
    throw new UsageError('Choose what goes in, with --skill NAME and --decision TEXT.');
  if (statOf(folder)?.isFile() || unlessMissing(() => fs.readdirSync(folder))?.length)
    throw new RefusedError(`${folder} is in use. Choose another folder with --out.`);

  return change(workspace, { message: `Pack the plugin ${name}` }, async (draft) => {
    const team: TeamFiles = { files: new Map(), executable: new Set() };
    for (const { key } of await draft.state.files('skills')) {
      team.files.set(key, (await draft.state.readKey(key))!);
      if (isExecutableKey(workspace, key)) team.executable.add(key);
    }
    await skillsElsewhere(workspace, team);
    const skills = [...new Set([...team.files.keys()].map(skillOf))].map((skill) => ({ name: skill }));
    const chosen = options.skills.map(
      (skill) => requireNamed(skills, skill, 'skill', 'The team has none.').name,
    );
    const files = new Map<string, Buffer>([...team.files].filter(([key]) => chosen.includes(skillOf(key))));

    const decisions = await chosenDecisions(draft.state, options.decisions);
    if (decisions.length > 0)
      files.set(
        'decisions.md',
        Buffer.from(`${decisions.map(({ text }) => entryIdentity(text)).join('\n\n')}\n`),
      );
    files.set(
      'plugin.json',
      Buffer.from(formatJson({ id: name, name, version: '1.0.0', description: options.description })),
    );
    if (!options.allowSecret)
      await screenSecrets(Array.from(files, ([key, after]) => ({ key, before: undefined, after })));
    for (const [file, content] of files) {
      draft.files.write(path.join(folder, file), content);
      planExecutable(draft, path.join(folder, file), team.executable.has(file));
    }
    return { folder, files: [...files.keys()], decisions: decisions.map(({ title }) => title) };
  });
});

/** A skill is a folder, or one Markdown file. */
function skillOf(key: string): string {
  return key.replace(/\.md$/i, '').split('/')[1]!;
}

async function chosenDecisions(snapshot: Snapshot, phrases: string[]): Promise<Entry[]> {
  const keys = ['decisions.md', ...(await snapshot.files('decisions/inbox')).map(({ key }) => key)];
  const texts = await Promise.all(keys.map(async (key) => plainText(await snapshot.read(key))));
  const entries = texts.flatMap((text) => splitEntries(text));
  const matches = (entry: Entry, phrase: string): boolean =>
    entry.title.toLowerCase().includes(phrase.trim().toLowerCase());
  const unmatched = phrases.find((phrase) => !entries.some((entry) => matches(entry, phrase)));
  if (unmatched)
    throw new MissingError(`No decision has "${unmatched}" in its title. Find one with "squad search".`);
  return entries.filter((entry) => phrases.some((phrase) => matches(entry, phrase)));
}
