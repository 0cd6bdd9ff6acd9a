import { findHost } from '../clients/hosts.ts';
import type { ProposedMember } from '../team/propose-team.ts';
import { plural } from '../text.ts';
import type { Init } from '../upgrade/init.ts';
import { table } from './output.ts';

export function memberTable(members: readonly ProposedMember[]): string {
  return table(members.map(({ name, role, reason }) => [name, role, reason]));
}

export function describeInit(result: Init): string {
  const { created, root, members, linkedTo, clients, backend, files, upgradeFrom } = result;
  const hired = members.length > 0 && `\n${memberTable(members).replace(/^/gm, '  ')}\n`;
  const starts = clients.map((id) => findHost(id)!).map(({ title, start }) => `  ${title}: ${start}`);
  const lines = created
    ? [
        `✅ Squad is set up in ${root}: ${plural(files.length, 'file')}, with memory on the ${backend} backend.`,
        linkedTo && `It uses the team at ${linkedTo}.`,
        hired,
        backend === 'local'
          ? 'Commit the new files.'
          : 'Commit the new files; "squad sync" shares the memory.',
        starts.length > 0 && 'To talk to the team:',
        ...starts,
      ]
    : [
        `There is a team here already. ${files.length > 0 ? `Added to it: ${plural(files.length, 'file')} changed.` : 'Nothing was missing.'}`,
        hired,
        upgradeFrom
          ? `Its files are from another release of Squad (v${upgradeFrom}). Run "squad upgrade" to bring them up to date.`
          : 'After you update Squad, "squad upgrade" refreshes its files.',
      ];
  return lines.filter(Boolean).join('\n');
}
