import { isUtf8 } from 'node:buffer';
import { plainText, withNewlinesOf } from '../text.ts';
import { mergeLines } from './merge-lines.ts';

type Json = null | boolean | number | string | Json[] | JsonObject;
type JsonObject = { [key: string]: Json };

export interface JsonConflict {
  path: string;
  /** Their value is not in the result. */
  displaces: boolean;
}

/** Deeper documents would overflow the stack, here or in `JSON.stringify`. */
const MAX_DEPTH = 100;

/** Merges by key; where only one value fits, ours stays. `undefined` if a version cannot be parsed and rewritten safely. */
export function mergeJson(
  base: Buffer | undefined,
  ours: Buffer,
  theirs: Buffer,
): { content: Buffer; conflicts: JsonConflict[] } | undefined {
  const [before, our, their] = [base && parse(base), parse(ours), parse(theirs)];
  if (our === undefined || their === undefined || (base?.length && before === undefined)) return undefined;

  const conflicts: JsonConflict[] = [];
  const merged = mergeValue(before, our, their, '', conflicts);
  if (same(merged, our)) return { content: ours, conflicts };
  if (same(merged, their)) return { content: theirs, conflicts };
  const model = ours.toString();
  const indent = /\n([ \t]+)/.exec(model)?.[1] ?? /\n([ \t]+)/.exec(theirs.toString())?.[1];
  const text = JSON.stringify(merged, undefined, indent) + (model.endsWith('\n') ? '\n' : '');
  return { content: Buffer.from(withNewlinesOf(model, text)), conflicts };
}

function parse(bytes: Buffer): Json | undefined {
  if (!isUtf8(bytes)) return undefined;
  try {
    const value: Json = JSON.parse(plainText(bytes));
    return canRewrite(value, 0) ? value : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Parsing has rounded any number beyond 2^53, such as a 64-bit id. */
function canRewrite(value: Json, depth: number): boolean {
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (value === null || typeof value !== 'object') return true;
  return depth < MAX_DEPTH && Object.values(value).every((child) => canRewrite(child, depth + 1));
}

type Maybe = Json | undefined;

function mergeValue(base: Maybe, ours: Maybe, theirs: Maybe, path: string, conflicts: JsonConflict[]): Maybe {
  if (isObject(ours) && isObject(theirs))
    return mergeObjects(isObject(base) ? base : {}, ours, theirs, path, conflicts);
  if (same(ours, theirs) || same(base, theirs)) return ours;
  if (same(base, ours)) return theirs;
  if (Array.isArray(ours) && Array.isArray(theirs)) {
    const merged = mergeArrays(Array.isArray(base) ? base : [], ours, theirs);
    if (merged) return merged;
  }
  conflicts.push({ path, displaces: ours !== undefined && theirs !== undefined });
  return ours === undefined ? theirs : ours;
}

function mergeObjects(
  base: JsonObject,
  ours: JsonObject,
  theirs: JsonObject,
  path: string,
  conflicts: JsonConflict[],
): JsonObject {
  const merged = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])].flatMap((key) => {
    const value = mergeValue(
      own(base, key),
      own(ours, key),
      own(theirs, key),
      path ? `${path}.${key}` : key,
      conflicts,
    );
    return value === undefined ? [] : [[key, value] as const];
  });
  return Object.fromEntries(merged);
}

/** Elements merge like the lines of a log. `undefined` if both sides changed the same one. */
function mergeArrays(base: Json[], ours: Json[], theirs: Json[]): Json[] | undefined {
  const asLines = (items: Json[]): string => items.map((item) => `${JSON.stringify(item)}\n`).join('');
  const { text, conflicted } = mergeLines(asLines(base), asLines(ours), asLines(theirs), { records: true });
  return conflicted ? undefined : JSON.parse(`[${text.slice(0, -1).replaceAll('\n', ',')}]`);
}

function isObject(value: Maybe): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function own(object: JsonObject, key: string): Maybe {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

function same(a: Maybe, b: Maybe): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => same(item, b[index]));
  if (!isObject(a) || !isObject(b)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], own(b, key)));
}
