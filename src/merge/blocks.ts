import { entryIdentity } from './entries.ts';
import { entryStarts } from './entry-starts.ts';
import { resemblesPart, type Heading } from './headings.ts';
import { contentEnd, findSections, type Section } from './sections.ts';

/** An entry as the merge sees it. The first block of a file is its preamble, even if that is empty. */
export interface Block extends Heading {
  /** The blank lines and rules above it, which come and go with it. */
  lead: string;
  text: string;
  identity: string;
}

export interface Blocks {
  blocks: Block[];
  trailer: string;
}

interface Outline {
  text: string;
  sections: Section[];
  starts: Set<Section>;
}

/**
 * Splits the three versions at the same places. Whether a heading starts an entry depends on its neighbours,
 * and an entry that gained a new neighbour must not look deleted in one place and written anew in another.
 */
export function splitAlike(base: string, ours: string, theirs: string): [Blocks, Blocks, Blocks] {
  const outlines = [outline(base), outline(ours), outline(theirs)] as const;
  const heads = new Set<string>();
  for (const { text, starts } of outlines) for (const start of starts) heads.add(identityOf(text, start));
  for (const identity of adopted(outlines)) heads.add(identity);

  const split = ({ text, sections, starts }: Outline): Blocks =>
    cut(
      text,
      sections.filter((section) => starts.has(section) || heads.has(identityOf(text, section))),
    );
  return [split(outlines[0]), split(outlines[1]), split(outlines[2])];
}

function outline(text: string): Outline {
  const sections = findSections(text);
  return { text, sections, starts: new Set(entryStarts(sections)) };
}

function identityOf(text: string, { offset, end }: Section): string {
  return entryIdentity(text.slice(offset, end));
}

/** Subsections that passed from one old entry to another. They were entries all along. */
function adopted([base, ...sides]: readonly [Outline, Outline, Outline]): string[] {
  const before = ownersOfSubsections(base);
  if (!before.size) return [];
  const oldHeads = new Set([...base.starts].map((start) => identityOf(base.text, start)));
  return sides.flatMap((side) =>
    [...ownersOfSubsections(side)]
      .filter(
        ([identity, owner]) => owner && oldHeads.has(owner) && (before.get(identity) ?? owner) !== owner,
      )
      .map(([identity]) => identity),
  );
}

/** The head of the entry around each subsection, or `undefined` for a subsection that occurs more than once. */
function ownersOfSubsections({ text, sections, starts }: Outline): Map<string, string | undefined> {
  const owners = new Map<string, string | undefined>();
  let owner: string | undefined;
  for (const section of sections) {
    const identity = identityOf(text, section);
    if (starts.has(section)) owner = identity;
    else if (!section.quoted && !resemblesPart(section))
      owners.set(identity, owners.has(identity) ? undefined : owner);
  }
  return owners;
}

function cut(text: string, starts: Section[]): Blocks {
  let lead = '';
  const blocks = [{ level: 0, title: '', offset: 0 }, ...starts].map(({ level, title, offset }, index) => {
    const whole = text.slice(offset, starts[index]?.offset);
    const end = contentEnd(whole);
    const block = { level, title, lead, text: whole.slice(0, end), identity: entryIdentity(whole) };
    lead = whole.slice(end);
    return block;
  });
  return { blocks, trailer: lead };
}
