import { slugify } from '../text.ts';
import type { Ceremony } from './ceremonies.ts';
import { termsOf } from './matching/terms.ts';
import { settledBy, type TaskEvent } from './reviews/task-log.ts';

export interface Situation {
  /** The work as it was asked for. */
  text: string;
  /** How many agents it goes to. */
  agents: number;
  events: readonly TaskEvent[];
}

const SEVERAL_AGENTS = /multi[- ]?(?:ple )?agent|(?:several|2\+|two or more|more than one) agent/i;
const ALWAYS = /^(?:always|(?:every|any|each|all) (?:task|work)s?)?$/i;

/** The automatic ceremonies whose condition holds, less those that were held or skipped for the task. */
export function dueCeremonies(
  ceremonies: readonly Ceremony[],
  { text, agents, events }: Situation,
): Ceremony[] {
  const terms = new Set(termsOf(text));
  const lifted = settledBy(events, 'approve');
  return ceremonies.filter(({ name, enabled, trigger, when, condition }) => {
    const own = events.filter(({ ceremony }) => ceremony && slugify(ceremony) === slugify(name));
    if (!enabled || trigger !== 'auto' || own.some(({ type }) => type === 'skip')) return false;
    if (when === 'after' && /reject/i.test(condition || (/^retro/i.test(name) ? 'reject' : ''))) {
      const discussed = settledBy(own, 'held');
      return events.some(({ type, id }) => type === 'reject' && !discussed.has(id) && !lifted.has(id));
    }
    if (own.length > 0 || !text) return false;
    if (SEVERAL_AGENTS.test(condition) || (!condition && /^design review$/i.test(name))) return agents > 1;
    // Any other condition is a list of alternatives, each of which holds when the work has all its words.
    const alternatives = condition.split(/[,;|]| or /).map(termsOf);
    return (
      ALWAYS.test(condition) ||
      alternatives.some((words) => words.length > 0 && words.every((word) => terms.has(word)))
    );
  });
}
