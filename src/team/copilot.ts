import { splitLines } from '../merge/lines.ts';
import type { Draft } from '../transaction/draft.ts';
import { appendBlock, editDocument, insertAfter } from './markdown/edit.ts';
import { sectionsCalled } from './markdown/sections.ts';
import { formatTable } from './markdown/tables.ts';
import { removeRosterRow, ROSTER_COLUMNS } from './roster-edits.ts';
import { parseRoster, readRoster, type Member } from './roster.ts';
import { removeFromRouting } from './routing-edits.ts';

const AUTO_ASSIGN = /(<!-- *copilot-auto-assign *: *)(true|false)( *-->)/i;
const SECTION = /^coding agent$/;

export function autoAssigns(team: string): boolean {
  return AUTO_ASSIGN.exec(team)?.[2]?.toLowerCase() === 'true';
}

/** Puts @copilot on the roster. Auto-assignment stays as it is unless it is given. */
export function planCopilotMember(draft: Draft, autoAssign: boolean | undefined): Promise<void> {
  return editDocument(draft, 'team.md', (before) => {
    const text = copilotIn(before) ? before : appendBlock(before, newSection(AUTO_ASSIGN.test(before)));
    if (autoAssign === undefined) return text;
    if (AUTO_ASSIGN.test(text)) return text.replace(AUTO_ASSIGN, `$1${autoAssign}$3`);
    const [section] = sectionsCalled(text, SECTION);
    return section
      ? insertAfter(text, section.start, `\n${marker(autoAssign)}`)
      : appendBlock(text, marker(autoAssign));
  });
}

export async function planCopilotRemoval(draft: Draft): Promise<void> {
  const member = (await readRoster(draft.state)).find(({ kind }) => kind === 'copilot');
  if (!member) return;
  await editDocument(draft, 'routing.md', (text) => removeFromRouting(text, member, undefined));
  await editDocument(draft, 'team.md', (before) => {
    const lines = splitLines(before);
    const [section] = sectionsCalled(before, SECTION);
    const holdsOthers = section && parseRoster(section.text).some(({ kind }) => kind !== 'copilot');
    if (section && !holdsOthers) {
      // At the end of the file, the blank line that set the section off goes with it.
      const blankAbove = section.end === lines.length && lines[section.start - 1]?.trim() === '';
      lines.fill('', section.start - (blankAbove ? 1 : 0), section.end);
    }
    return removeRosterRow(lines.join(''), member).replace(AUTO_ASSIGN, '$1false$3');
  });
}

function copilotIn(team: string): Member | undefined {
  return parseRoster(team).find(({ kind }) => kind === 'copilot');
}

function marker(autoAssign: boolean): string {
  return `<!-- copilot-auto-assign: ${autoAssign} -->`;
}

function newSection(hasMarker: boolean): string {
  return `## Coding Agent
${hasMarker ? '' : `\n${marker(false)}\n`}
${formatTable(ROSTER_COLUMNS, [['@copilot', 'Coding Agent', '—', '🤖 Coding Agent']])}

### Capabilities

- 🟢 **Good fit:** reproducible bugs, missing tests, dependency updates, small and fully specified changes
- 🟡 **Needs review:** refactoring under tests, features that follow an existing pattern
- 🔴 **Not suitable:** architecture, security, anything with open questions`;
}
