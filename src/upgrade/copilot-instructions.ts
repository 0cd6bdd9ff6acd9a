import * as fs from 'node:fs';
import { planBlock, planBlockRemoval, type Block } from '../clients/managed-block.ts';
import { packagePath } from '../package-path.ts';
import { readRoster } from '../team/roster.ts';
import { plainText } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';

const BLOCK: Block = { path: '.github/copilot-instructions.md', host: 'agent', comment: 'html', body: '' };

/** If @copilot is a member, tells it how to work with the team. The text holds for every backend. */
export async function planCopilotInstructions(draft: Draft, force = false): Promise<void> {
  if (!(await readRoster(draft.state)).some(({ kind }) => kind === 'copilot')) return;
  const template = plainText(fs.readFileSync(packagePath('templates/team/copilot-instructions.md')));
  planBlock(draft, { ...BLOCK, body: template.replaceAll('{{folder}}', draft.folderName) }, force);
}

export function planCopilotInstructionsRemoval(draft: Draft): void {
  planBlockRemoval(draft, BLOCK);
}
