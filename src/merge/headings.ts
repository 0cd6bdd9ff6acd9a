import { dayTest } from './day-spellings.ts';
import { trimLineEnd } from './lines.ts';

export interface Heading {
  level: number;
  title: string;
}

// Option-space on a Mac gives a no-break space, which is two characters when the text is really bytes.
const HASHES = /^\uFEFF?(#{1,6})(?:[ \t]|\xc2?\xa0)[ \t]*/;
/** A dated heading is plainly one, even if it was pasted with an indent or typed without its space. */
export const LOOSE_HASHES = /^ {0,3}(#{2,3})[ \t]*(?=\d{4}-\d\d-\d\d)/;

export function parseHeading(line: string): Heading | undefined {
  if (!line.includes('#')) return undefined;
  const [lead, hashes] = HASHES.exec(line) ?? LOOSE_HASHES.exec(line) ?? [];
  if (!lead || !hashes) return undefined;
  const title = trimLineEnd(line.slice(lead.length));
  return title ? { level: hashes.length, title } : undefined;
}

const hasDay = dayTest();
const startsWithDay = dayTest('^[[(*]{0,2}');

export function hasDate({ title }: Heading): boolean {
  return hasDay(title);
}

/** `### 2031-04-05: title` and `# Decision: title` start an entry wherever they stand. */
export function announcesEntry({ level, title }: Heading): boolean {
  return (level <= 3 && startsWithDay(title)) || (level === 1 && /^decision ?:/i.test(title));
}

const GROUP =
  /^(?:(?:active|archived|recent|key|team|historical|older|core|project) )?(?:learnings|updates|decisions|directives|history|summaries|entries|archive)(?: (?:summary|archive|log))?(?: \(|$)|^(?:core|project) context(?: \(|$)/i;

/** A heading such as `## Learnings`, which only gathers the entries beneath it. */
export function namesGroup({ level, title }: Heading): boolean {
  return level <= 2 && GROUP.test(undecorated(title));
}

/** `📚 **Key  Learnings:**` is `Key Learnings`. */
function undecorated(title: string): string {
  return title
    .slice(0, 200)
    .replace(/[\s*_:#]+/g, ' ')
    .replace(/^[^ -~]+ /, '')
    .trim();
}

// Not a pattern: one of this size takes longer to compile than most files take to split.
const PART_NAMES = [
  'action item,action items,alternatives,analysis,approach,background,changes,consequences,context,decision',
  'decisions,design choices,details,files,finding,findings,follow-up,follow-ups,goal,goals,impact,implementation',
  'implications,next steps,notes,options,outcome,overview,problem,proposal,question,questions,rationale',
  'recommendation,recommendations,references,related,result,results,risks,root cause,scope,solution,status',
  'summary,testing,tests,trade-off,trade-offs,tradeoff,tradeoffs,verdict,verification,what,why',
].flatMap((names) => names.split(','));

/** A heading such as `## Context`, which means nothing without the document around it. */
export function namesPart({ title }: Heading): boolean {
  return PART_NAMES.includes(title.toLowerCase().replace(/:$/, ''));
}

/** The same, more loosely: `## Files Changed`, `## Test Impact`, `## 2. Design`. */
export function resemblesPart({ title }: Heading): boolean {
  const text = title.toLowerCase();
  const isAtEdge = (name: string): boolean =>
    (text.startsWith(name) && !/\w/.test(text.charAt(name.length))) ||
    (text.endsWith(name) && !/\w/.test(text.charAt(text.length - name.length - 1)));
  return /^\d{1,2}[a-z]?\. /.test(text) || PART_NAMES.some(isAtEdge);
}
