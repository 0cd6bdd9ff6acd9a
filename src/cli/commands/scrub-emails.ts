import * as fs from 'node:fs';
import * as path from 'node:path';
import { unlessMissing } from '../../files.ts';
import { plural } from '../../text.ts';
import { scrubEmails } from '../../upgrade/scrub-emails.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  name: 'scrub-emails',
  args: '[dir]',
  summary: "Remove e-mail addresses from the team's files and memory, or from a folder",
  example: 'squad scrub-emails --dry-run',
  writes: true,
  async run({ args: [dir], open }) {
    const scrubbed = await scrubEmails(await open(), {
      dir: dir && (unlessMissing(() => fs.realpathSync.native(dir)) ?? path.resolve(dir)),
    });
    const lines = scrubbed.map(
      ({ file, addresses }) => `Scrubbed ${plural(addresses, 'address', 'addresses')} from ${file}`,
    );
    const text =
      lines.length > 0
        ? [...lines, 'Earlier commits still hold them.'].join('\n')
        : 'No e-mail addresses were found.';
    return { data: scrubbed, text };
  },
});
