import { announcesEntry, parseHeading } from './headings.ts';
import { isBlank, trimLineEnd } from './lines.ts';

interface Marker {
  symbol: string;
  length: number;
  /** Only a marker with no language after it can close a fence. */
  bare: boolean;
}

/** For each line, 1 if it is part of a code fence. A fence that is never closed hides no later entry. */
export function fencedLines(lines: string[]): Uint8Array {
  const markers = new Map<number, Marker>();
  lines.forEach((line, index) => {
    const marker = MARKER.test(line) && parseMarker(line);
    if (marker) markers.set(index, marker);
  });
  const closable = closableMarkers(markers);
  const fenced = new Uint8Array(lines.length);
  for (const line of markers.keys())
    if (closable.has(line) && !fenced[line]) fenced.fill(1, line, fenceEnd(lines, markers, closable, line));
  return fenced;
}

const MARKER = /^ {0,3}(`{3,}|~{3,})/;

function parseMarker(line: string): Marker | undefined {
  const [lead, run = ''] = MARKER.exec(line)!;
  const rest = line.slice(lead.length);
  const symbol = run.charAt(0);
  return symbol === '`' && rest.includes('`')
    ? undefined
    : { symbol, length: run.length, bare: isBlank(rest) };
}

function closableMarkers(markers: Map<number, Marker>): Set<number> {
  const closable = new Set<number>();
  const longestBelow = new Map<string, number>();
  for (const [line, marker] of [...markers].reverse()) {
    if (marker.length <= (longestBelow.get(marker.symbol) ?? 0)) closable.add(line);
    else if (marker.bare) longestBelow.set(marker.symbol, marker.length);
  }
  return closable;
}

/** A fence left open would pair up with a marker of some later entry, so it ends where that entry starts. */
function fenceEnd(
  lines: string[],
  markers: Map<number, Marker>,
  closable: Set<number>,
  start: number,
): number {
  const opener = markers.get(start)!;
  // Agents quote Markdown without lengthening the outer fence, so the fences inside it come in pairs.
  const nests = /^[ `~]+(?:markdown|md)\b/.test(lines[start]!);
  let nested = false;
  let nextEntry: number | undefined;
  for (let line = start + 1; line < lines.length; line++) {
    const marker = markers.get(line);
    if (marker?.symbol === opener.symbol && marker.length >= opener.length) {
      const opens = !marker.bare || standsLikeOpener(lines, line);
      if (nextEntry && opens) return nextEntry;
      if (!closable.has(line)) return line + 1;
      if (nested) nested = !marker.bare;
      else if (nests && opens) nested = true;
      else if (marker.bare) return line + 1;
    } else if (!nextEntry && line > start + 1) {
      const heading = parseHeading(lines[line]!);
      if (heading && announcesEntry(heading)) nextEntry = line;
    }
  }
  return lines.length;
}

function standsLikeOpener(lines: string[], line: number): boolean {
  const above = trimLineEnd(lines[line - 1]!);
  return (above === '' || above.endsWith(':')) && !isBlank(lines[line + 1] ?? '');
}
