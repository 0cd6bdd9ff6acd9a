import * as z from 'zod/mini';
import { MissingError } from '../errors.ts';
import { findSections } from '../merge/sections.ts';
import { defineOperation } from '../operation.ts';
import { readConflicts } from '../sync/conflicts.ts';
import { plainText } from '../text.ts';
import { BriefingPage, describeCounts, type Section } from './briefing-page.ts';
import { BriefingPicks, FOCUS_KEY, type BriefingEntry } from './briefing-picks.ts';
import { shortened } from './entry-text.ts';
import { agentFolders, findAgentFolder } from './find-agent.ts';
import { frontMatterField, splitFrontMatter } from './front-matter.ts';
import { isLogKind, kindOfKey } from './memory-kinds.ts';
import { MAX_QUERY_LENGTH } from './search.ts';
import type { MemoryIndex } from './search/memory-index.ts';
import { withIndex } from './search/open-index.ts';
import { describeWaiting, readWaiting } from './waiting.ts';

export interface Briefing {
  /** The agent's folder name. */
  agent: string;
  /** At most `budget` characters. */
  text: string;
  budget: number;
  included: BriefingEntry[];
  /** How many entries each section had no room for. */
  leftOut: Partial<Record<Section, number>>;
}

/** Kept free for saying what was left out. */
const FOOTER_ROOM = 380;

const input = z.object({
  agent: z.string().check(z.describe("The agent's name")),
  task: z.optional(
    z.string().check(z.describe('What the agent is about to do; it decides which entries are chosen')),
  ),
  budget: z._default(z.int().check(z.gte(500), z.describe('The most characters to return')), 16_000),
});

export const briefing = defineOperation(
  input,
  async (workspace, { agent, task, budget }): Promise<Briefing> => {
    const snapshot = await workspace.state.snapshot();
    const files = await snapshot.files('', (folder) => !isLogKind(kindOfKey(`${folder}/any.md`)));
    // The coordinator has no folder, and gets what the whole team shares.
    const folder =
      (await findAgentFolder(snapshot, files, agent)) ?? /^coordinator$/.exec(agent.toLowerCase())?.[0];
    if (!folder) {
      const known = shortened(agentFolders(files).join(', '), 500);
      throw new MissingError(
        `The team has no agent "${agent}". ${known ? `It has: ${known}.` : 'Add one with "squad cast".'}`,
      );
    }
    const [charter, focus, conflicts, waiting] = await Promise.all([
      snapshot.read(`agents/${folder}/charter.md`).then(plainText),
      snapshot.read(FOCUS_KEY).then(plainText),
      readConflicts(snapshot),
      readWaiting(snapshot),
    ]);
    const notices = [
      ...conflicts.map(
        ({ key, titles }) =>
          `- Unsettled merge conflict in ${key}; both versions are kept (see "squad conflicts"): ${shortened(titles.join('; '), 300)}`,
      ),
      ...waiting.map((item) => `- ${describeWaiting(item)}`),
    ];
    const material = { folder, charter, focus, notices, task, budget };
    return withIndex(workspace, { snapshot, files, withLogs: false }, (index) => compose(index, material));
  },
);

interface Material {
  folder: string;
  charter: string;
  focus: string;
  notices: string[];
  task: string | undefined;
  budget: number;
}

function compose(index: MemoryIndex, { folder, charter, focus, notices, task, budget }: Material): Briefing {
  const title = `Briefing for ${shortened(folder, 60)}`;
  const page = new BriefingPage(budget - title.length - FOOTER_ROOM - 1);
  const picks = new BriefingPicks(index, page, folder);
  /** Adds texts in order while they fit in `room`, and gives the rest. */
  const addWithin = (section: Section, texts: string[], room: number): string[] => {
    const floor = page.free - room;
    const stop = texts.findIndex((text) => text.length > page.free - floor || !page.add(section, text));
    return stop < 0 ? [] : texts.slice(stop);
  };

  // A long charter may not push the rules out, so its end waits for them.
  const charterEnd = addWithin('charter', sectionsOf(charter), page.free / 2);
  picks.addRules();
  const attention = addWithin('attention', notices, page.free / 2).length;
  const charterLeft = addWithin('charter', charterEnd, page.free).length;
  const focusLeft = addWithin('focus', focusOf(focus), page.free / 2).length;
  picks.addCoreContext(page.free / 5);
  if (task) picks.addRelevant(task.slice(0, MAX_QUERY_LENGTH));
  picks.addRecent();

  const counts = Object.entries({ charter: charterLeft, attention, focus: focusLeft, ...picks.leftOut() });
  const leftOut = Object.fromEntries(counts.filter(([, count]) => count > 0));
  return {
    agent: folder,
    text: `${title}${page.toString()}${footer(leftOut)}`,
    budget,
    included: picks.included,
    leftOut,
  };
}

function sectionsOf(text: string): string[] {
  const starts = [
    0,
    ...findSections(text).flatMap(({ quoted, level, offset }) => (quoted || level > 2 ? [] : offset)),
  ];
  return starts.map((start, index) => text.slice(start, starts[index + 1]).trim()).filter(Boolean);
}

function focusOf(text: string): string[] {
  const area = frontMatterField(text, 'focus_area');
  return [...(area ? [area] : []), ...sectionsOf(splitFrontMatter(text).body)];
}

function footer(leftOut: Briefing['leftOut']): string {
  const counts = describeCounts(leftOut);
  if (!counts) return '';
  return (
    `\n\n# Left out\n\n${counts}. Find entries with squad_search or "squad search WORDS" (an id gives that entry whole), ` +
    'read a file with squad_state_read, or raise the budget.'
  );
}
