import type { Draft } from '../transaction/draft.ts';
import { VERSION } from '../version.ts';
import { teamAgents } from './agents.ts';
import { configuredHosts, COPILOT_COORDINATOR } from './configured-hosts.ts';
import { withFrontMatter, type Agent } from './host.ts';
import { copilot } from './hosts/copilot.ts';
import { builtInSkills, shippedText, type GeneratedFile } from './shipped.ts';

const WORKFLOWS = ['squad-triage.yml', 'sync-squad-labels.yml'];
const WORKFLOW_SCRIPT = 'issue-routing.cjs';

/** The files that `squad upgrade` keeps current, as this version ships them. */
export async function ownedFiles(
  draft: Draft,
  { workflows }: { workflows?: boolean },
): Promise<GeneratedFile[]> {
  const shipped = (path: string, file: string): GeneratedFile => ({
    path,
    content: shippedText(file, { folder: draft.folderName }),
  });
  const files = [shipped(draft.pathOf('templates/charter.md'), 'clients/charter.md')];
  if (configuredHosts(draft.config(), (file) => draft.files.exists(file)).includes(copilot))
    files.unshift(...copilotFiles((await teamAgents(draft)).coordinator));
  if (workflows) {
    files.push(
      ...WORKFLOWS.map((name) => shipped(`.github/workflows/${name}`, `workflows/${name}`)),
      shipped(draft.pathOf(`templates/${WORKFLOW_SCRIPT}`), `workflows/${WORKFLOW_SCRIPT}`),
    );
  }
  return files;
}

export function copilotFiles({ description, prompt }: Agent): GeneratedFile[] {
  const content = withFrontMatter(
    { name: `Squad (v${VERSION})`, version: VERSION, description },
    `<!-- version: ${VERSION} -->\n<!-- installed by squad-engine -->\n\n${prompt}`,
  );
  return [{ path: COPILOT_COORDINATOR, content }, ...builtInSkills('.github/skills')];
}
