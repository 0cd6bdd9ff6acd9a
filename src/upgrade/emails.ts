import { isUtf8 } from 'node:buffer';

const LETTER = String.raw`[\p{Script=Latin}\d]`;
const JOINER = "(?:[.%+']|[_-]{1,2})";
const USER = String.raw`${LETTER}(?:${JOINER}?${LETTER}|\[bot\]){0,63}[_+-]?`;
const HOST = String.raw`(?:(?:${LETTER}|-){1,63}\.){1,8}[a-z]{2,24}`;
/** A match starts only where a word does, and every part is bounded, so the scan is linear. */
const ADDRESS = new RegExp(`(?<!${LETTER}${JOINER}?)(?:mailto:)?(${USER})@(${HOST})(?!${LETTER})`, 'giu');
/** `pkg@1.2.0-beta.rc`, `tool@v4.latest` and `logo@2x.png`. */
const NOT_A_HOST = /^v?\d+\.(\d|x\b)|\.(png|jpe?g|gif|svg|webp|json|ya?ml|js|ts|txt|tgz|patch|service)$/i;

const SCRUBBED = '[email scrubbed]';

/** Replaces each e-mail address. All other bytes stay, and so does a binary file. */
export function withoutEmails(bytes: Buffer): { content: Buffer; count: number } {
  if (bytes.includes(0) || !bytes.includes('@')) return { content: bytes, count: 0 };
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const text = bytes.toString(encoding);
  let count = 0;
  const scrubbed = text.replace(ADDRESS, (address: string, user: string, host: string, start: number) => {
    const [before, after] = [
      text.slice(Math.max(0, start - 100), start),
      text.slice(start + address.length, start + address.length + 2),
    ];
    const isLogin = user === 'git' || /^:[\w~/]/.test(after) || /:\/\/([^\s/@:]*:)?$/.test(before);
    if (isLogin || NOT_A_HOST.test(host)) return address;
    count++;
    return SCRUBBED;
  });
  return { content: Buffer.from(scrubbed, encoding), count };
}
