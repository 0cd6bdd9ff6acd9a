import { COPILOT_COORDINATOR } from '../clients/configured-hosts.ts';
import { plural } from '../text.ts';
import type { FileChange } from '../upgrade/refresh-file.ts';
import type { Upgrade } from '../upgrade/upgrade.ts';
import { describeMove } from './describe-move.ts';

const CASTING: Partial<Record<Upgrade['casting']['form'], string>> = {
  legacy: 'converted the casting state',
  handwritten: 'repaired the casting registry',
  missing: 'created the casting registry',
};

export function describeUpgrade(result: Upgrade, { askedToMove }: { askedToMove: boolean }): string {
  const { from, to, files, directory, casting, backend } = result;
  const scrubbed = directory?.scrubbed.reduce((sum, { addresses }) => sum + addresses, 0);
  const shared = result.otherFiles.filter((path) => !/(^|\/)\.git\//.test(path));
  const steps = [
    directory && `moved ${plural(directory.files, 'file')} from .ai-team/ to .squad/`,
    scrubbed &&
      `scrubbed ${plural(scrubbed, 'e-mail address', 'e-mail addresses')}; earlier commits still hold them`,
    result.removedTeamRoot && 'Removed obsolete "teamRoot" setting from .squad/config.json.',
    CASTING[casting.form]?.concat(casting.archive ? `; the originals are in .squad/${casting.archive}/` : ''),
    ...files.map((file) => describeFile(file, result)),
    shared.length > 0 && `updated ${shared.join(', ')}`,
  ].filter(Boolean);
  const cloneSteps = [
    shared.length < result.otherFiles.length && "updated this clone's git hooks",
    backend.moved && !askedToMove && `took over the team's memory on the ${backend.to} backend`,
  ].filter(Boolean);
  const current = from === to && !result.fromUpstream && files.length === 0;
  return [
    ...[...steps, ...cloneSteps].map((step) => `✅ ${step}`),
    ...result.foreignWorkflows.map(
      (path) => `Kept ${path}, which this Squad did not write. --force replaces it.`,
    ),
    casting.form === 'refused' &&
      '⚠ Casting state was not converted: see the warning, or run "squad doctor".',
    current ? !backend.moved && `✅ Already up to date (v${to})` : `Squad is upgraded. (v${to})`,
    askedToMove
      ? describeMove(backend)
      : steps.length > 0 && 'Review the changes and commit them, or take them back with "squad undo".',
    !askedToMove && backend.moved && 'Run "squad sync" to share the memory.',
  ]
    .filter(Boolean)
    .join('\n');
}

function describeFile({ path, action, backup }: FileChange, { from, to, fromUpstream }: Upgrade): string {
  const upgraded = path === COPILOT_COORDINATOR && action !== 'created' && (fromUpstream || from !== to);
  const what = upgraded
    ? `upgraded coordinator from ${from} to ${to}${fromUpstream ? ', taking over from upstream Squad' : ''}`
    : `${action === 'merged' ? 'updated' : action} ${path}`;
  return what + (backup ? `; the old file is ${backup}` : action === 'merged' ? ', keeping your edits' : '');
}
