import type { Snapshot } from '../backends/snapshot.ts';
import { fieldOf, plain, proseLines, withoutBullet, type Line } from './markdown/lines.ts';
import { readOptionalDocument } from './markdown/read.ts';

/** What a charter says about its agent. Every part is optional. */
export interface Charter {
  name?: string;
  role?: string;
  tagline?: string;
  expertise?: string;
  /** The bullets under "What I Own". */
  owns: string[];
  /** The preferred model; none for `auto`. */
  model?: string;
  reasoningEffort?: string;
  contextTier?: string;
  text: string;
}

export function charterKey(id: string): string {
  return `agents/${id}/charter.md`;
}

export function parseCharter(text: string, lines: Line[] = proseLines(text)): Charter {
  const fields = lines.flatMap(({ text: line, sections }) => {
    const field = fieldOf(line);
    return field ? [{ ...field, section: sections.at(-1) ?? '' }] : [];
  });
  const field = (label: RegExp, section = /^/): string | undefined => {
    const found = fields.find((candidate) => label.test(candidate.label) && section.test(candidate.section));
    return (found && plain(found.value)) || undefined;
  };
  const setting = (value: string | undefined): string | undefined => {
    const id = value?.split(/ [(—–-]/)[0];
    return !id || /^(?:auto\b|\{)/i.test(id) ? undefined : id;
  };
  const title = lines.find(({ heading }) => heading?.level === 1)?.heading?.title ?? '';
  const [name, role] = plain(title).split(/ [—–-] /);
  const tagline = lines.find((line) => line.text.startsWith('>'));
  return {
    name: field(/^name$/) ?? (name || undefined),
    role: field(/^role$/) ?? role,
    tagline: tagline && plain(tagline.text.slice(1)),
    expertise: field(/^(?:expertise|scope)$/),
    owns: lines
      .filter(({ sections }) => /^(?:what i own|responsibilities)$/.test(sections.at(-1) ?? ''))
      .filter((line) => withoutBullet(line.text) !== line.text)
      .map((line) => plain(withoutBullet(line.text))),
    model: setting(
      field(/^preferred(?: model)?$/, /model/) ?? field(/^(?:preferred )?model$/, /^(?:identity|model)/),
    ),
    reasoningEffort: setting(field(/^reasoning effort$/)),
    contextTier: setting(field(/^context tier$/)),
    text,
  };
}

export async function readCharter(snapshot: Snapshot, id: string): Promise<Charter | undefined> {
  const text = await readOptionalDocument(snapshot, charterKey(id));
  return text === undefined ? undefined : parseCharter(text);
}
