import * as path from 'node:path';
import * as z from 'zod/mini';
import { CorruptError, listing, MissingError, RefusedError } from '../../errors.ts';
import { readIfPresent } from '../../files.ts';
import { parseFrontMatter } from '../../memory/front-matter.ts';
import { plainText, problemsOf } from '../../text.ts';
import { DEFAULT_INTERVAL, DEFAULT_TIMEOUT, minutes } from '../rounds/minutes.ts';

export const STARTER_LOOP_FILE = `---
# Set this to true when the prompt below says what you want.
configured: false
# Minutes to wait between cycles, and minutes that one cycle may take.
interval: ${DEFAULT_INTERVAL}
timeout: ${DEFAULT_TIMEOUT}
description: Keep the tests passing
---

Run the project's tests. If one fails, have the member who owns that code fix it on a new branch.
If all pass, change nothing. End with a few lines on what you found and did.
`;

const numberOrDigits = z.pipe(
  z.transform((value) => (typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value)),
  minutes,
);
const frontMatter = z.object({
  interval: z._default(numberOrDigits, DEFAULT_INTERVAL),
  timeout: z._default(numberOrDigits, DEFAULT_TIMEOUT),
  description: z.optional(z.coerce.string()),
});

export type LoopFile = z.infer<typeof frontMatter> & { prompt: string };

export async function readLoopFile(file: string): Promise<LoopFile> {
  const name = path.relative(process.cwd(), file);
  const bytes = readIfPresent(file);
  if (!bytes) throw new MissingError(`There is no ${name}. Create it with "squad loop --init".`);
  if (bytes.includes(0)) throw new CorruptError(`${name} is not UTF-8 text. Save it as UTF-8.`);
  return parseLoopFile(name, plainText(bytes));
}

export async function parseLoopFile(name: string, text: string): Promise<LoopFile> {
  const { data, body } = await parseFrontMatter(name, text.trimStart().replace(/^---[ \t]+$/gm, '---'));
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
