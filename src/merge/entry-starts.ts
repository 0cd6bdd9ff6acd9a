import { announcesEntry, hasDate, namesGroup, namesPart, resemblesPart } from './headings.ts';
import { isSignature } from './lines.ts';
import type { Section } from './sections.ts';

interface OpenEntry {
  head: Section;
  /** A file title or group heading, which owns only the text directly beneath it. */
  gathers: boolean;
  /** The highest rank among its headings. A document pasted under `###` brings `##` sections. */
  topLevel: number;
  hasParts: boolean;
}

/** The sections that start an entry. Agents paste documents at any depth, so levels alone cannot tell. */
export function entryStarts<T extends Section>(sections: T[], isKnownStart?: (section: T) => boolean): T[] {
  const headings = sections.filter((section) => !section.quoted);
  const starts: T[] = [];
  let open: OpenEntry | undefined;
  headings.forEach((heading, index) => {
    if (open && continues(open, heading) && !isKnownStart?.(heading)) {
      open.topLevel = Math.min(open.topLevel, heading.level);
      open.hasParts = true;
      return;
    }
    const gathers = namesGroup(heading) || (index === 0 && isFileTitle(heading, headings[1]));
    open = { head: heading, gathers, topLevel: heading.level, hasParts: false };
    starts.push(heading);
  });
  return starts;
}

export function isFileTitle(heading: Section, next: Section | undefined): boolean {
  if (heading.level > 1 || announcesEntry(heading) || isSigned(heading)) return false;
  return !next || !namesPart(next) || namesGroup(next);
}

function continues({ head, gathers, topLevel, hasParts }: OpenEntry, heading: Section): boolean {
  if (gathers) return false;
  // A dated heading with no text of its own only labels the document pasted under it.
  if (heading.level === 1) return head.level > 1 && announcesEntry(head) && !head.opening && !hasParts;
  if (announcesEntry(heading)) return false;
  if (heading.level > 3) return heading.level > topLevel;

  const isRecord = head.level === 1 || hasDate(head) || isSigned(head);
  if (namesPart(heading) && isRecord) return true;
  if (namesGroup(heading) || (isSigned(heading) && !namesPart(heading))) return false;
  if (heading.level > topLevel) return isRecord || !hasDate(heading);
  if (!isRecord || heading.level >= head.level || hasDate(heading)) return false;
  return topLevel < head.level || resemblesPart(heading);
}

/** An author or date straight under a heading marks a record of its own. */
function isSigned({ opening }: Section): boolean {
  return isSignature(opening);
}
