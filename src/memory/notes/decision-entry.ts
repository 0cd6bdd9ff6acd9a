import { fieldText, summaryOf, type Note } from './note.ts';

const MAX_TITLE_LENGTH = 80;

/**
 * A promoted note as an entry of `decisions.md`. It depends only on the note and `fallbackDate`, so two
 * clones write the same entry and the merge keeps one. Each value is one line: it cannot start an entry.
 */
export function decisionEntry(note: Note, fallbackDate: Date): string {
  const line = (text: string): string => text.replace(/\s+/g, ' ');
  const what = line(summaryOf(note));
  const characters = Array.from(what);
  const title =
    characters.length > MAX_TITLE_LENGTH
      ? `${characters.slice(0, MAX_TITLE_LENGTH).join('').trimEnd()}…`
      : what;
  const date =
    /^\d{4}-\d\d-\d\d/.exec(fieldText(note, 'timestamp'))?.[0] ?? fallbackDate.toISOString().slice(0, 10);
  const fields = {
    By: fieldText(note, 'agent') || note.owner,
    What: what,
    Why: fieldText(note, 'reasoning'),
    Details: ['content', 'findings']
      .map((name) => line(fieldText(note, name)))
      .filter((text) => text !== what)
      .join(' ')
      .trim(),
    Alternatives: fieldText(note, 'alternatives_considered'),
    Confidence: fieldText(note, 'confidence'),
    Note: note.id,
  };
  const body = Object.entries(fields).map(([name, value]) => (value ? `**${name}:** ${line(value)}\n` : ''));
  return `### ${date}: ${title}\n${body.join('')}`;
}
