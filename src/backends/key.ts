import { UsageError } from '../errors.ts';
import { MAX_KEY_DEPTH, MAX_NAME_BYTES } from '../limits.ts';
import { isPlainAscii } from '../text.ts';

/** A checked path relative to `.squad/`. It cannot leave that folder. */
export type Key = string & { readonly brand: 'Key' };

/** Accepts backslashes, outer slashes and a leading `.squad/`. The team's folder itself is the empty key. */
export function parseFolder(text: string): Key {
  const key = text
    .replaceAll('\\', '/')
    .replace(/^\/*(\.(squad|ai-team)(\/+|$))?/, '')
    .replace(/(?<!\/)\/+$/, '');
  if (key === '' || key === '.') return '' as Key;
  const names = key.split('/');
  if (names.length > MAX_KEY_DEPTH)
    throw invalidKey(text, `it is nested deeper than ${MAX_KEY_DEPTH} levels`);
  for (const name of names) {
    const problem = unsafeName(name);
    if (problem) throw invalidKey(text, problem);
  }
  return key as Key;
}

export function parseKey(text: string): Key {
  const key = parseFolder(text);
  if (key === '') throw invalidKey(text, 'it is empty');
  return key;
}

export function childKey(folder: string, name: string): Key {
  return (folder ? `${folder}/${name}` : name) as Key;
}

export function invalidKey(key: string, problem: string): UsageError {
  return new UsageError(`Invalid key ${JSON.stringify(key.slice(0, 200))}: ${problem}.`);
}

/** Why a name can never be part of a key, wherever it comes from. */
export function unsafeName(name: string): string | undefined {
  if (/^\w[\w.-]*$/.test(name)) return undefined;
  if (name === '' || name === '.' || name === '..') return 'it has an empty, "." or ".." part';
  if (/[\0-\x1f\x7f/\\]/.test(name)) return 'it has a control character or a slash in a name';
  // Windows and macOS take these spellings for ".git" too.
  const visible = isPlainAscii(name) ? name : name.replace(/\p{Cf}/gu, '');
  if (/^(\.git|git~1)[. ]*(:|$)/i.test(visible)) return '".git" is reserved';
  return undefined;
}

/** Why a name would break a teammate's checkout. Only new keys are held to this. */
export function unportableName(name: string): string | undefined {
  const character = /[:<>"|?*]/.exec(name)?.[0];
  if (character)
    return `Windows does not allow ${character === '"' ? 'a quote' : `"${character}"`} in a file name`;
  if (/^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)/i.test(name)) return `"${name}" is a device name on Windows`;
  if (/[. ]$/.test(name)) return 'Windows drops a final dot or space from a file name';
  if (/^\.git(modules|attributes|ignore)$|^\.squad-state\.json$|\.squad-tmp$/i.test(name))
    return `"${name}" is reserved`;
  if (Buffer.byteLength(name) > MAX_NAME_BYTES) return `a name is longer than ${MAX_NAME_BYTES} bytes`;
  if (!name.isWellFormed()) return 'it is not valid Unicode';
  return undefined;
}
