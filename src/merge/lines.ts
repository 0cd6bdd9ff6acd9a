/** A line that is not blank, as the merge sees it. */
export interface Line {
  /** The blank lines above it, which come and go with it. */
  lead: string;
  text: string;
  /** The text without its line ending. */
  key: string;
}

/** The lines of `text`, each with its own line ending. */
export function splitLines(text: string): string[] {
  const lines: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

/** Unlike `trimEnd`, this spares U+00A0, which is half a character when the text is really bytes. */
export function trimLineEnd(line: string): string {
  let end = line.length;
  while (end > 0 && ' \t\r\n'.includes(line.charAt(end - 1))) end--;
  return line.slice(0, end);
}

export function isBlank(line: string): boolean {
  return !/[^ \t\r\n]/.test(line);
}

export function isBullet(line: string): boolean {
  return /^(?:[-*+]|\d{1,9}[.)])[ \t]/.test(line);
}

/** A line that gives a record's author or date. */
export function isSignature(line: string): boolean {
  return /^(?:[-*] )?\*\*(?:by|author|date|decided by)(?::\*\*|\*\*:)/i.test(line);
}

/** Joins runs of whole lines. One that lacks its final newline gets one if anything follows it. */
export function joinLines(parts: Iterable<string>, newline: string): string {
  const joined: string[] = [];
  let unfinished = false;
  for (const part of parts) {
    if (!part) continue;
    if (unfinished) joined.push(newline);
    joined.push(part);
    unfinished = !part.endsWith('\n');
  }
  return joined.join('');
}
