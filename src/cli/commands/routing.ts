import { listRoutingRules } from '../../team/list-team.ts';
import { defineCommand } from '../command.ts';
import { table } from '../output.ts';

export default [
  defineCommand({
    name: 'routing list',
    summary: 'List the routing rules as Squad reads them',
    example: 'squad routing list',
    async run({ open }) {
      const rules = await listRoutingRules(await open());
      const rows = rules.map(({ kind, subject, owners }) => [kind, subject, owners.join(', ') || '—']);
      return { data: rules, text: table(rows) || 'There are no rules. Write one with "squad routing add".' };
    },
  }),
  defineCommand({
    name: 'routing add',
    args: '<work-or-glob> [member]',
    summary: 'Send a kind of work, or the files that match a glob, to a member',
    example: 'squad routing add "Database migrations" --to Backend',
    options: {
      to: { value: 'NAME', multiple: true, help: 'Who gets it' },
      examples: { value: 'TEXT', help: 'More words that such work comes with' },
    },
    writes: true,
    async run({ args: [subject, ...members], options, open }) {
      const { addRoutingRule } = await import('../../upgrade/team-changes.ts');
      const owners = [...members, ...(options.to ?? [])];
      const rule = await addRoutingRule(await open(), {
        subject: subject!,
        owners,
        examples: options.examples,
      });
      const before = rule.formerOwners?.length
        ? ` It went to ${rule.formerOwners.join(' and ')} before.`
        : '';
      return { data: rule, text: `"${rule.subject}" goes to ${rule.owners.join(' and ')}.${before}` };
    },
  }),
];
