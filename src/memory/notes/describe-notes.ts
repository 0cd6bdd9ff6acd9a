import { plural } from '../../text.ts';
import { fieldText, summaryOf, type Note } from './note.ts';
import type { Promotion } from './promote-notes.ts';
import type { Explanation } from './why.ts';

/** For each note a line that says whose it is, then its text, indented. */
export function describeNotes(notes: readonly (Note & { status?: string })[]): string {
  const lines = notes.map((note) => {
    const status = note.status && note.status !== 'attached' ? ` (${note.status})` : '';
    const heading = [
      note.commits.map((id) => id.slice(0, 10)).join(','),
      note.owner,
      fieldText(note, 'type') || 'note',
    ];
    const reasoning = fieldText(note, 'reasoning');
    return `${heading.join('  ')}${status}\n${indented(summaryOf(note) + (reasoning && `\nWhy: ${reasoning}`))}`;
  });
  return lines.join('\n') || 'No notes.';
}

export function describePromotion({ promoted, archived, waiting }: Promotion): string {
  const section = (notes: Note[], heading: string): string[] =>
    notes.length > 0
      ? [`${heading.replace('#', plural(notes.length, 'note'))}:\n${indented(describeNotes(notes))}`]
      : [];
  const sections = [
    ...section(promoted, 'Added # to decisions.md'),
    ...section(archived, 'Archived #'),
    ...section(waiting, '# waiting for the default branch ("squad notes promote COMMIT" promotes one now)'),
  ];
  return sections.join('\n') || 'No notes to promote or archive.';
}

export function describeExplanation({ target, commits }: Explanation): string {
  const noted = commits.filter(({ notes }) => notes.length > 0);
  if (noted.length === 0)
    return `No decisions are attached to the ${plural(commits.length, 'commit')} that made ${target}.`;
  return noted.map(({ subject, notes }) => `${subject}\n${indented(describeNotes(notes))}`).join('\n');
}

function indented(text: string): string {
  return text.replace(/^/gm, '  ');
}
