import { UsageError } from '../../errors.ts';
import { decide } from '../../memory/decide.ts';
import { shortId } from '../../memory/memory-entries.ts';
import { ALLOW_SECRET, defineCommand } from '../command.ts';

export default defineCommand({
  name: 'decide',
  args: '<title...>',
  summary: 'Record a decision in decisions.md',
  example: 'squad decide "Use Postgres" --by Wren --why "We need transactions"',
  options: {
    by: { value: 'NAME', help: 'Who decided (required)' },
    why: { value: 'TEXT', help: 'The reason (required)' },
    what: { value: 'TEXT', help: 'What was decided, if the title does not say it all' },
    standing: { help: 'Also make it a permanent rule in directives.md' },
    supersedes: { value: 'ID', help: 'The decision or rule that this one replaces' },
    ...ALLOW_SECRET,
  },
  writes: true,
  async run({ args, options: { by, why, what, standing, supersedes, 'allow-secret': allowSecret }, open }) {
    if (by === undefined || why === undefined)
      throw new UsageError('A decision needs --by NAME and --why TEXT. See "squad decide --help".');
    const decision = await decide(await open(), {
      title: args.join(' '),
      by,
      why,
      what,
      standing,
      supersedes,
      allowSecret,
    });
    const lines = [
      `Decision written: ${decision.key} (ID: ${decision.id})`,
      decision.standing && 'It is a standing rule in directives.md.',
      decision.supersedes && `It supersedes ${shortId(decision.supersedes.id)}: ${decision.supersedes.title}`,
    ];
    return { data: decision, text: lines.filter(Boolean).join('\n') };
  },
});
