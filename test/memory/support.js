import { onTestFinished } from 'vitest';
import { sdk } from '../support/sdk.js';

export { sdk };

export async function open(box) {
  const squad = await sdk.openSquad({ cwd: box.dir });
  onTestFinished(() => squad.close());
  return squad;
}

export const readText = async (squad, key) => `${(await squad.state.read(key)) ?? ''}`;

export const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

export const filler = (index) =>
  `Note ${index} on topic${index}. ${'Plain words to take up room. '.repeat(12)}`;

/** How often each line that is not blank occurs. */
export function countLines(...texts) {
  const counts = new Map();
  for (const line of texts.join('\n').split(/\r?\n/))
    if (line.trim()) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

export function lostLines(before, after) {
  return [...before].filter(([line, count]) => (after.get(line) ?? 0) < count).map(([line]) => line);
}
