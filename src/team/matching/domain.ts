import { isSupport } from '../roles.ts';
import type { Member } from '../roster.ts';
import type { RoutingRule } from '../routing.ts';
import { ranker, type Ranked } from './rank.ts';
import { spelledOut } from './terms.ts';

/** A rule whose owners are on this team. */
export interface LiveRule extends RoutingRule {
  members: Member[];
  standIns: Member[];
  /** The inherited source that it comes from; none for the team's own. */
  source?: string;
}

export interface RuleMatch {
  /** The rules that decide, best first. */
  chosen: LiveRule[];
  /** Every rule that fits at all, best first. */
  fitting: LiveRule[];
}

/** For each path the first rule that matches, unless a later one is for a folder inside that rule's. */
export async function matchPaths(rules: LiveRule[], paths: string[]): Promise<RuleMatch> {
  const withGlobs = rules.filter(({ globs }) => globs.length > 0);
  if (paths.length === 0 || withGlobs.length === 0) return { chosen: [], fitting: [] };
  const { default: picomatch } = await import('picomatch');
  const matchers = withGlobs.flatMap((rule) =>
    rule.globs.map((written) => {
      const glob = written.replace(/^\.?\//, '').replace(/\/$/, '');
      const anywhere = glob.includes('/') || /^\.?\//.test(written) ? glob : `**/${glob}`;
      const folder = /^\*+(?:\/\*+)?$/.test(glob) ? undefined : picomatch.scan(glob).base;
      return {
        rule,
        folder,
        matches: picomatch([anywhere, `${anywhere}/**`], { dot: true, noextglob: true }),
      };
    }),
  );
  const perPath = paths
    .map((file) => matchers.filter(({ matches }) => matches(file)))
    .filter(({ length }) => length > 0);
  const chosen = perPath.map((matching) =>
    matching.reduce((best, next) =>
      (best.folder === undefined && next.folder !== undefined) ||
      (best.folder && next.folder?.startsWith(`${best.folder}/`))
        ? next
        : best,
    ),
  );
  return { chosen: chosen.map(({ rule }) => rule), fitting: perPath.flat().map(({ rule }) => rule) };
}

/** The best rule for the text, and one more for each clause that clearly asks for another kind of work. */
export function matchWork(rules: LiveRule[], text: string): RuleMatch {
  const rank = ranker(rules.filter(isMatchedByWords), ({ subject, examples, members }) => ({
    subject,
    details: examples,
    owner: members[0]!.name,
  }));
  // A person or @copilot answers much later than an agent, so one stray word is not enough to wait for them.
  const fits = (words: string): Ranked<LiveRule>[] => {
    const ranked = rank(spelledOut(words));
    const kindOf = ({ item }: Ranked<LiveRule>): Member['kind'] => item.members[0]!.kind;
    const anAgentFits = ranked.some((match) => kindOf(match) === 'agent');
    return ranked.filter(
      (match) =>
        kindOf(match) === 'agent' ||
        (match.coverage > 0.5 && (kindOf(match) === 'human' || match.hits > 1 || !anAgentFits)),
    );
  };
  const fitting = fits(text).map(({ item }) => item);
  const [first, ...rest] = text
    .split(/[.;!?]\s|\n| (?:and|then|plus) /)
    .flatMap((clause) => fits(clause)[0] ?? []);
  const further = rest.filter(({ coverage }) => coverage > 0.5);
  // "Scope and priorities" is one kind of work, though it reads as two clauses.
  const whole =
    fitting[0] &&
    text.toLowerCase().includes(fitting[0].subject.toLowerCase()) &&
    / and /.test(fitting[0].subject);
  const chosen =
    first && further.length > 0 && !whole ? [first, ...further].map(({ item }) => item) : fitting.slice(0, 1);
  return { chosen, fitting };
}

function isMatchedByWords({ kind, globs, examples, members }: LiveRule): boolean {
  // "Session logging | Scribe | Automatic" describes a background duty, and claims no requests.
  if (members.every(isSupport) && /\bautomatic/i.test(examples)) return false;
  return kind === 'work' || (kind === 'path' && !/[./]/.test(globs.join('')));
}

/** The words of a text that look like paths. */
export function pathsIn(text: string): string[] {
  return text
    .split(/[\s`'"(),;]+/)
    .filter((word) => word.length < 300 && !word.includes('://'))
    .map((word) => word.replace(/(?::\d+)*[.:!?]?$/, '').replace(/^\.\//, ''))
    .filter((word) => /\w\/|\w\.[a-z]{1,6}$/i.test(word));
}
