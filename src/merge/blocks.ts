import { entryIdentity } from './entries.ts';
import { entryStarts, isFileTitle } from './entry-starts.ts';
import { namesPart, resemblesPart, type Heading } from './headings.ts';
import { contentEnd, findSections, type Section } from './sections.ts';

/** An entry as the merge sees it. The first block of a file is its preamble, even if that is empty. */
export interface Block extends Heading {
  /** The blank lines and rules above it, which come and go with it. */
  lead: string;
  text: string;
  /** Those below it, which are also the next block's lead. */
  tail: string;
  identity: string;
  isFileTitle: boolean;
}

export interface Blocks {
  blocks: Block[];
  trailer: string;
}

interface KnownSection extends Section {
  identity: string;
}

interface Outline {
  text: string;
  sections: KnownSection[];
  starts: Set<KnownSection>;
}

/**
 * Splits the three versions at the same places. Whether a heading starts an entry depends on its neighbours,
 * and an entry that gained a new neighbour must not look deleted in one place and written anew in another.
 */
export function splitAlike(base: string, ours: string, theirs: string): [Blocks, Blocks, Blocks] {
  const outlines = [outline(base), outline(ours), outline(theirs)] as const;
  const heads = new Set(adopted(outlines));
  const learn = (starts: Iterable<KnownSection>): void => {
    // One stray `## Status` must not tear that section out of every document that has the same.
    for (const start of starts) if (!namesPart(start)) heads.add(start.identity);
  };
  for (const { starts } of outlines) learn(starts);
  // The siblings of a heading that starts an entry elsewhere start entries too.
  const isHead = ({ identity }: KnownSection): boolean => heads.has(identity);
  learn(outlines.flatMap(({ sections }) => entryStarts(sections, isHead)));

  const split = ({ text, sections, starts }: Outline): Blocks =>
    cut(
      text,
      sections,
      sections.filter((section) => starts.has(section) || isHead(section)),
    );
  return [split(outlines[0]), split(outlines[1]), split(outlines[2])];
}

function outline(text: string): Outline {
  const sections = findSections(text).map((section) =>
    Object.assign(section, { identity: entryIdentity(text.slice(section.offset, section.end)) }),
  );
  return { text, sections, starts: new Set(entryStarts(sections)) };
}

/** Subsections that passed from one old entry to another. They were entries all along. */
function adopted([base, ...sides]: readonly [Outline, Outline, Outline]): string[] {
  const before = ownersOfSubsections(base);
  if (!before.size) return [];
  const oldHeads = new Set([...base.starts].map((start) => start.identity));
  return sides.flatMap((side) =>
    [...ownersOfSubsections(side)]
      .filter(
        ([identity, owner]) => owner && oldHeads.has(owner) && (before.get(identity) ?? owner) !== owner,
      )
      .map(([identity]) => identity),
  );
}

/** The head of the entry around each subsection, or `undefined` for a subsection that occurs more than once. */
function ownersOfSubsections({ sections, starts }: Outline): Map<string, string | undefined> {
  const owners = new Map<string, string | undefined>();
  let owner: string | undefined;
  for (const section of sections) {
    const { identity } = section;
    if (starts.has(section)) owner = identity;
    else if (!section.quoted && !resemblesPart(section))
      owners.set(identity, owners.has(identity) ? undefined : owner);
  }
  return owners;
}

function cut(text: string, sections: Section[], starts: Section[]): Blocks {
  let lead = '';
  const blocks = [{ level: 0, title: '', offset: 0 }, ...starts].map(({ level, title, offset }, index) => {
    const whole = text.slice(offset, starts[index]?.offset);
    const end = contentEnd(whole);
    const block = {
      level,
      title,
      lead,
      text: whole.slice(0, end),
      tail: whole.slice(end),
      identity: entryIdentity(whole),
      isFileTitle: index === 1 && isFileTitle(starts[0]!, sections[1]),
    };
    lead = block.tail;
    return block;
  });
  return { blocks, trailer: lead };
}
