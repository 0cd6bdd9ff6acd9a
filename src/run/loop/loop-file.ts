import * as fs from 'node:fs';
import * as path from 'node:path';
import * as z from 'zod/mini';
import { CorruptError, listing, MissingError, RefusedError, UsageError } from '../../errors.ts';
import { unlessMissing } from '../../files.ts';
import { parseFrontMatter } from '../../memory/front-matter.ts';
import { plainText, problemsOf } from '../../text.ts';
import { DEFAULT_INTERVAL, DEFAULT_TIMEOUT, writtenMinutes } from '../rounds/minutes.ts';

const frontMatter = z.object({
  interval: z._default(writtenMinutes, DEFAULT_INTERVAL),
  timeout: z._default(writtenMinutes, DEFAULT_TIMEOUT),
  description: z.optional(z.coerce.string()),
});

export type LoopFile = z.infer<typeof frontMatter> & { prompt: string };

export async function readLoopFile(file: string): Promise<LoopFile> {
  const name = path.relative(process.cwd(), file);
  const stats = unlessMissing(() => fs.statSync(file));
  if (!stats) {
    const flag = path.basename(file) === 'loop.md' && !name.includes(path.sep) ? '' : ` --file ${name}`;
    throw new MissingError(`There is no ${name}. Create it with "squad loop --init${flag}".`);
  }
  if (stats.isDirectory()) throw new UsageError(`${file} is a folder. Give --file a loop file.`);
  const bytes = fs.readFileSync(file);
  if (bytes.includes(0)) throw new CorruptError(`${name} is not UTF-8 text. Save it as UTF-8.`);
  return parseLoopFile(name, plainText(bytes));
}

export async function parseLoopFile(name: string, text: string): Promise<LoopFile> {
  // In other files a blank line after "---" makes it a rule. A loop file always has front matter.
  const tidied = text
    .trimStart()
    .replace(/^---[ \t]+$/gm, '---')
    .replace(/^---\n(?:[ \t]*(?:#.*)?\n)*/, '---\n');
  const { data, body } = await parseFrontMatter(name, tidied);
  const fields = Object.fromEntries(
    Object.entries(data ?? {}).map(([key, value]) => [key.toLowerCase(), value ?? undefined]),
  );
  if (String(fields.configured).toLowerCase() !== 'true') {
    throw new RefusedError(
      `${name} is not switched on. It must start with front matter between "---" lines that says "configured: true".`,
    );
  }
  const checked = frontMatter.safeParse(fields);
  if (!checked.success)
    throw new CorruptError(listing(`The front matter of ${name} is not valid:`, problemsOf(checked.error)));
  if (!body.trim()) throw new CorruptError(`${name} has no prompt. Write one below the front matter.`);
  return { ...checked.data, prompt: body.trim() };
}
