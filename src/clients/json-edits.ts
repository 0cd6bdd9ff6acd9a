import { createScanner, type Node } from 'jsonc-parser';
import { newlineOf } from '../text.ts';
import { spliced, type Span } from './shared-file.ts';

// jsonc-parser's own `modify` reformats the neighbouring property, so its edits cannot be taken back exactly.

export function spanOf(node: Node): Span {
  return { start: node.offset, end: node.offset + node.length };
}

export function insideOf(object: Node): Span {
  return { start: object.offset + 1, end: object.offset + object.length - 1 };
}

/** Adds a first property to `object`, laid out like the rest of the file. */
export function withProperty(text: string, object: Node, key: string, value: unknown): string {
  const inside = insideOf(object);
  const body = text.slice(inside.start, inside.end);
  const comma = object.children!.length > 0 ? ',' : '';
  if (body.trim() !== '' && !body.includes('\n')) {
    const property = `${JSON.stringify(key)}: ${JSON.stringify(value)}${comma}`;
    return spliced(text, { start: inside.start, end: inside.start }, property);
  }
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const line = text.slice(text.lastIndexOf('\n', object.offset) + 1, object.offset);
  const outer = newlineOf(text) + /^[ \t]*/.exec(line)![0];
  const property = `\n${JSON.stringify(key)}: ${JSON.stringify(value, undefined, step)}`;
  const added = property.replaceAll('\n', outer + step) + comma;
  if (body.trim() === '') return spliced(text, inside, added + outer);
  // A comment beside the opening brace stays there.
  const at = inside.start + (/^[ \t]*\/\/[^\r\n]*/.exec(body)?.[0].length ?? 0);
  return spliced(text, { start: at, end: at }, added);
}

/** Removes the property whose value is `value`, with one comma. It is the inverse of `withProperty`. */
export function withoutProperty(text: string, value: Node): string {
  const property = value.parent!;
  const siblings = property.parent!.children!;
  const previous = siblings[siblings.indexOf(property) - 1];
  const ownComma = commaAfter(text, property);
  const { start, end } = spanOf(property);
  const gap = text.slice(previous ? spanOf(previous).end : insideOf(property.parent!).start, start);
  const lineBreak = /\r?\n[ \t]*$/.exec(gap);
  // Joining the rest of this line to a line comment above it would swallow that rest.
  const followsComment = gap.slice(0, lineBreak?.index).split('\n').at(-1)!.includes('//');
  const endsLine = /^[ \t]*(\r?\n|\/\/)/.test(text.slice(end).replace(/^,/, ''));
  const removed = {
    start: lineBreak && (endsLine || !followsComment) ? start - lineBreak[0].length : start,
    end,
  };
  if (ownComma) return spliced(spliced(text, ownComma), removed);
  return previous ? spliced(spliced(text, removed), commaAfter(text, previous)!) : spliced(text, removed);
}

function commaAfter(text: string, node: Node): Span | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(spanOf(node).end);
  scanner.scan();
  const start = scanner.getTokenOffset();
  return text[start] === ',' ? { start, end: start + 1 } : undefined;
}
