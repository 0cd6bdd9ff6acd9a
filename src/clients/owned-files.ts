import type { Draft } from '../transaction/draft.ts';
import { VERSION } from '../version.ts';
import { teamAgents } from './agents.ts';
import { configuredHosts, COPILOT_COORDINATOR } from './configured-hosts.ts';
import { withFrontMatter, type Agent } from './host.ts';
import { copilot } from './hosts/copilot.ts';
import { builtInSkills, shippedText, type GeneratedFile } from './shipped.ts';

const WORKFLOWS = ['squad-triage.yml', 'sync-squad-labels.yml'];
const SCRIPT_INDENT = ' '.repeat(12);

/** The files that `squad upgrade` keeps current, as this version ships them. */
export async function ownedFiles(
  draft: Draft,
  { workflows }: { workflows?: boolean },
): Promise<GeneratedFile[]> {
  const folder = draft.folderName;
  const files = [
    { path: draft.pathOf('templates/charter.md'), content: shippedText('clients/charter.md', { folder }) },
  ];
  if (configuredHosts(draft.config(), (file) => draft.files.exists(file)).includes(copilot))
    files.unshift(...copilotFiles((await teamAgents(draft)).coordinator));
  return workflows ? [...files, ...workflowFiles(folder)] : files;
}

/** Each workflow holds its whole script, so that it needs no other file. */
function workflowFiles(folder: string): GeneratedFile[] {
  const readTeam = shippedText('workflows/read-team.js.txt', { folder })
    .replace(/^(?=.)/gm, SCRIPT_INDENT)
    .trim();
  return WORKFLOWS.map((name) => ({
    path: `.github/workflows/${name}`,
    content: shippedText(`workflows/${name}`, { folder, readTeam }),
  }));
}

export function copilotFiles({ description, prompt }: Agent): GeneratedFile[] {
  const content = withFrontMatter(
    { name: `Squad (v${VERSION})`, version: VERSION, description },
    `<!-- version: ${VERSION} -->\n<!-- installed by squad-engine -->\n\n${prompt}`,
  );
  return [{ path: COPILOT_COORDINATOR, content }, ...builtInSkills('.github/skills')];
}
