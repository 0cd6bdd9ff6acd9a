import { NEW, pairLeftovers, placesOf, type Origins } from './align.ts';
import type { Block } from './blocks.ts';
import { announcesEntry, namesGroup } from './headings.ts';
import { isBullet } from './lines.ts';
import { headingOf } from './match-entries.ts';
import type { Side } from './weave.ts';

/** Keeps the search linear when thousands of entries share a heading. */
const MAX_NAMESAKES = 32;

/** For each of their blocks, the block that we added too, though one copy may have grown since. */
export function twinBlocks(ours: Side<Block>, theirs: Side<Block>): Origins {
  const [our, their] = [added(ours), added(theirs)];
  const twins = new Int32Array(their.length).fill(NEW);
  pairLeftovers(our, their, twins, (block) => block?.identity);

  if (
    isTitle(our[1]) &&
    isTitle(their[1]) &&
    our[1].title === their[1].title &&
    twins[1] === NEW &&
    !twins.includes(1)
  )
    twins[1] = 1;

  const taken = new Set(twins);
  const namesakes = placesOf(
    our.map((block, index) => (taken.has(index) ? undefined : block && headingOf(block.identity))),
  );
  their.forEach((block, index) => {
    const places = block && twins[index] === NEW && namesakes.get(headingOf(block.identity));
    if (!places) return;
    const twin = places.slice(-MAX_NAMESAKES).findLast((place) => areTwins(our[place]!, block));
    if (twin === undefined) return;
    twins[index] = twin;
    places.splice(places.lastIndexOf(twin), 1);
  });
  return twins;
}

function added({ items, origins }: Side<Block>): (Block | undefined)[] {
  return items.map((block, index) => (origins[index] === NEW ? block : undefined));
}

/** Asked of the first block after the preamble. */
function isTitle(block: Block | undefined): block is Block {
  return block?.level === 1 && !announcesEntry(block);
}

/** A shared title is not enough: two decisions can have one. They must differ only by what was appended. */
function areTwins(ours: Block, theirs: Block): boolean {
  if (namesGroup(ours)) return true;
  const [our, their] = [linesOf(ours), linesOf(theirs)];
  const fork = our.findIndex((line, index) => line !== their[index]);
  if (fork < 0 || fork === their.length) return true;
  return (
    fork > 1 &&
    isPlainBullet(our[fork]!) &&
    isPlainBullet(their[fork]!) &&
    ![our, their].some(hasProseFrom(fork))
  );
}

function linesOf({ identity }: Block): string[] {
  return identity.split('\n').filter(Boolean);
}

function isPlainBullet(line: string): boolean {
  return isBullet(line) && !/^. \*\*(?:by|author|date|what|why)\b/i.test(line);
}

function hasProseFrom(start: number): (lines: string[]) => boolean {
  return (lines) => lines.slice(start).some((line) => !isBullet(line) && !/^[ \t]/.test(line));
}
