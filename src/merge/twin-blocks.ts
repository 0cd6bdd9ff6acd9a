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

  if (haveOneTitle(our[1], their[1]) && twins[1] === NEW && !twins.includes(1)) twins[1] = 1;

  const taken = new Set(twins);
  const namesakes = placesOf(
    our.map((block, index) => (taken.has(index) ? undefined : block && headingOf(block.identity))),
  );
  const ourLines = our.map((block, index) => (block && !taken.has(index) ? linesOf(block) : []));
  their.forEach((block, index) => {
    const places = block && twins[index] === NEW && namesakes.get(headingOf(block.identity));
    if (!places) return;
    const lines = linesOf(block);
    const twin = places
      .slice(-MAX_NAMESAKES)
      .findLast((place) => namesGroup(block) || grewApart(ourLines[place]!, lines));
    if (twin === undefined) return;
    twins[index] = twin;
    places.splice(places.lastIndexOf(twin), 1);
  });
  return twins;
}

function added({ items, origins }: Side<Block>): (Block | undefined)[] {
  return items.map((block, index) => (origins[index] === NEW ? block : undefined));
}

/** Whether the first blocks after the preambles are the same file title. */
function haveOneTitle(ours: Block | undefined, theirs: Block | undefined): boolean {
  return ours?.level === 1 && theirs?.level === 1 && ours.title === theirs.title && !announcesEntry(ours);
}

/** A shared title is not enough: two decisions can have one. They must differ only by what was appended. */
function grewApart(our: string[], their: string[]): boolean {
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
