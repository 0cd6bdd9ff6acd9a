import { oneLine } from '../../text.ts';
import { asBody, formatFields, shortened } from '../entry-text.ts';
import { fieldText, summaryOf, type Note } from './note.ts';

const MAX_TITLE_LENGTH = 80;

/**
 * A promoted note as an entry of `decisions.md`. It depends only on the note and `fallbackDate`, so two
 * clones write the same entry and the merge keeps one.
 */
export function decisionEntry(note: Note, fallbackDate: Date): string {
  const line = (text: string): string => asBody(oneLine(text));
  const field = (name: string): string => line(fieldText(note, name));
  const what = line(summaryOf(note));
  const date = /^\d{4}-\d\d-\d\d/.exec(field('timestamp'))?.[0] ?? fallbackDate.toISOString().slice(0, 10);
  const fields = formatFields({
    By: field('agent') || note.owner,
    What: what,
    Why: field('reasoning'),
    Details: [field('content'), field('findings')].filter((text) => text && text !== what).join(' '),
    Alternatives: field('alternatives_considered'),
    Confidence: field('confidence'),
    Note: note.id,
  });
  return `### ${date}: ${shortened(what, MAX_TITLE_LENGTH)}\n${fields}`;
}
