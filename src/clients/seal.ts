import { sha256 } from '../sha256.ts';

/**
 * Generated text carries a hash of itself. That tells our text from the user's, and edited from untouched,
 * in any clone and with no record kept elsewhere.
 */
export const BLANK_SEAL = 'squad:generated:000000000000';
const SEAL = /squad:generated:[0-9a-f]{12}/;

/** Editors and formatters change white space, quotes and table rules unasked, so those do not count. */
function sealFor(text: string): string {
  const essence = text.replace(SEAL, '').replace(/[\s'"-]+/g, '');
  return `squad:generated:${sha256(essence).slice(0, 12)}`;
}

export function sealOf(text: string): string | undefined {
  return SEAL.exec(text)?.[0];
}

export function sealed(text: string): string {
  return text.replace(SEAL, sealFor(text));
}

export function isUntouched(text: string): boolean {
  return sealOf(text) === sealFor(text);
}

export function withSealComment(markdown: string): string {
  return `${markdown}\n<!-- ${BLANK_SEAL} "squad client sync" refreshes this file unless you edit it. -->\n`;
}
