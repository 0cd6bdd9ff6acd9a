import { newlineOf } from '../text.ts';
import { splitAlike, type Block } from './blocks.ts';
import { announcesEntry, hasDate, parseHeading, resemblesPart } from './headings.ts';
import { isBullet, joinLines, splitLines } from './lines.ts';
import { matchEntries } from './match-entries.ts';
import { mergeLines, type MergedLines } from './merge-lines.ts';
import { withoutDoubledRemnants, type Part } from './remnants.ts';
import { withoutStaleCopies } from './stale-copies.ts';
import { twinBlocks } from './twin-blocks.ts';
import { changedOf, weave, type Side, type Versions } from './weave.ts';

export interface MergedMarkdown {
  text: string;
  /** The titles of the entries in conflict. */
  conflicts: string[];
}

export function mergeMarkdown(base: string, ours: string, theirs: string): MergedMarkdown {
  const { text, conflicts } = mergeEntries(base, ours, theirs);
  const pool = { base: [base], ours: [ours], theirs: [theirs], merged: [text] };
  return { text: withoutStaleCopies(pool, new Set(conflicts))[0]!, conflicts };
}

function mergeEntries(base: string, ours: string, theirs: string): MergedMarkdown {
  const [before, our, their] = splitAlike(base, ours, theirs);
  const [ourSide, theirSide] = [sideOf(before.blocks, our.blocks), sideOf(before.blocks, their.blocks)];
  const twins = twinBlocks(ourSide, theirSide);
  const newline = newlineOf(ours.includes('\n') ? ours : theirs);

  const parts: Part[] = [];
  const conflicts: string[] = [];
  let owedGap = '';
  for (const block of weave(before.blocks, ourSide, theirSide, { twins, precedes, asPassages: false })) {
    const { text, conflicted } = mergeBlock(block, newline);
    if (conflicted) conflicts.push((block.base ?? block.ours)!.title);
    if (!text) continue;
    const lead = changedOf(block.base?.lead, block.ours?.lead, block.theirs?.lead) || owedGap;
    const remnant = isRemnant(block, conflicted);
    if (lead && !remnant) parts.push({ text: lead, remnant });
    parts.push({ text, remnant });
    // Some writers put their blank line after an entry, not before it.
    owedGap = block.base || (block.ours && block.theirs) ? '' : (block.ours ?? block.theirs)!.tail;
  }
  const trailer = changedOf(before.trailer, our.trailer, their.trailer)!;
  return { text: joinLines([...withoutDoubledRemnants(parts, ours, theirs), trailer], newline), conflicts };
}

function sideOf(base: Block[], items: Block[]): Side<Block> {
  const identities = (blocks: Block[]): string[] => blocks.map((block) => block.identity);
  return { items, origins: matchEntries(identities(base), identities(items)) };
}

/** Titles go first. So do deeper and undated entries, because after a record they would read as part of it. */
function precedes(ours: Block, theirs: Block): boolean {
  if (ours.isFileTitle !== theirs.isFileTitle) return ours.isFileTitle;
  const undated = hasDate(ours) ? theirs : ours;
  if (hasDate(ours) !== hasDate(theirs) && resemblesPart(undated)) return undated === ours;
  if (ours.level !== theirs.level) return ours.level > theirs.level;
  if (hasDate(ours) !== hasDate(theirs)) return hasDate(theirs);
  return ours.identity <= theirs.identity;
}

function isRemnant({ base, ours, theirs }: Versions<Block>, conflicted: boolean): boolean {
  return base !== undefined && !(ours && theirs) && !conflicted;
}

function mergeBlock({ base, ours, theirs }: Versions<Block>, newline: string): MergedLines {
  if (!ours || !theirs) {
    const only = ours ?? theirs;
    return base && only ? mergeWithDeletion(base, only) : { text: only?.text ?? '', conflicted: false };
  }
  if (ours.text === theirs.text || theirs.text === base?.text) return { text: ours.text, conflicted: false };
  if (ours.text === base?.text) return { text: theirs.text, conflicted: false };

  const merged = mergeLines(base?.text ?? sharedOpening(ours.text, theirs.text), ours.text, theirs.text);
  // Blending two versions of a decision would make a third that nobody took, and two headings need two bodies.
  const keepApart =
    merged.conflicted && (ours.title !== theirs.title || (base && bothReworded(base, ours, theirs)));
  return keepApart
    ? { text: joinLines([ours.text, newline, theirs.text], newline), conflicted: true }
    : merged;
}

/** Whether the dispute is over a decision's own words, not the bullets or sections that were appended to it. */
function bothReworded(base: Block, ours: Block, theirs: Block): boolean {
  if (!announcesEntry(base)) return false;
  const kept = new Set(`${ours.identity}\n${theirs.identity}`.split('\n'));
  const disputed = base.identity.split('\n').find((line) => line && !kept.has(line));
  return disputed !== undefined && !isBullet(disputed) && !parseHeading(disputed);
}

/** Two copies of an added entry grew from the lines that both start with. */
function sharedOpening(ours: string, theirs: string): string {
  const [our, their] = [splitLines(ours), splitLines(theirs)];
  const fork = our.findIndex((line, index) => line.replace('\r', '') !== their[index]?.replace('\r', ''));
  return fork < 0 ? ours : our.slice(0, fork).join('');
}

/** The deletion takes what it knew of. Additions outlive it, and an edit keeps the whole entry. */
function mergeWithDeletion(base: Block, kept: Block): MergedLines {
  if (base.identity === kept.identity) return { text: '', conflicted: false };
  const remnant = mergeLines(base.text, kept.text, '');
  const retitled = base.title !== kept.title;
  return remnant.conflicted || retitled ? { text: kept.text, conflicted: true } : remnant;
}
