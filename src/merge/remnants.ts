import { isBullet, splitLines, trimLineEnd } from './lines.ts';

export interface Part {
  text: string;
  /** Lines that were appended to an entry which is now gone. */
  remnant: boolean;
}

/**
 * Clones hang a remnant on whichever entry comes before it, so two of them can hold one bullet under different entries.
 * Drops the copies that neither side had.
 */
export function withoutDoubledRemnants(parts: Part[], ours: string, theirs: string): string[] {
  const texts = parts.map((part) => part.text);
  const hung = new Set(parts.flatMap(({ text, remnant }) => (remnant ? bulletsOf(text) : [])));
  if (hung.size === 0) return texts;

  const [our, their, merged] = [
    countBullets([ours], hung),
    countBullets([theirs], hung),
    countBullets(texts, hung),
  ];
  const isSurplus = (line: string, index: number, lines: string[]): boolean => {
    const bullet = trimLineEnd(line);
    const copies = merged.get(bullet) ?? 0;
    const continues = /^[ \t]/.test(lines[index + 1] ?? '');
    if (continues || copies <= Math.max(our.get(bullet) ?? 0, their.get(bullet) ?? 0)) return false;
    merged.set(bullet, copies - 1);
    return true;
  };
  return parts.map(({ text, remnant }) => {
    if (!remnant) return text;
    const lines = splitLines(text);
    return lines.filter((line, index) => !isSurplus(line, index, lines)).join('');
  });
}

function bulletsOf(text: string): string[] {
  return splitLines(text).filter(isBullet).map(trimLineEnd);
}

function countBullets(texts: string[], wanted: Set<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const bullet of texts.flatMap(bulletsOf))
    if (wanted.has(bullet)) counts.set(bullet, (counts.get(bullet) ?? 0) + 1);
  return counts;
}
