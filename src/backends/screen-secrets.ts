import { listing, RefusedError } from '../errors.ts';
import { rulesWithSigns } from './secret-signs.ts';

export interface Revision {
  /** What to call it in the message: a key or a path. */
  key: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
}

export interface SecretFinding {
  key: string;
  line: number;
  rule: string;
}

const MAX_FINDINGS = 20;

/** Secrets in the new text of `revisions`. One that was there before, in any of them, has only moved. */
export async function findSecrets(revisions: readonly Revision[]): Promise<SecretFinding[]> {
  const findings: SecretFinding[] = [];
  for (const { key, before, after } of revisions) {
    if (!after) continue;
    const start = firstChangedLine(before, after);
    // The signs are ASCII, so text that has none need not be decoded.
    if (rulesWithSigns(after.toString('latin1', start)).size === 0) continue;
    const text = after.toString('utf8', start);
    const { scanForSecrets } = await import('./secret-rules.ts');
    for (const { rule, offset, secret } of await scanForSecrets(text)) {
      if (findings.length === MAX_FINDINGS) return findings;
      if (revisions.some((revision) => revision.before?.includes(secret))) continue;
      findings.push({
        key,
        rule,
        line: (after.toString('latin1', 0, start) + text.slice(0, offset)).split('\n').length,
      });
    }
  }
  return findings;
}

/** The message names the rule and the line, and never the secret. */
export async function screenSecrets(revisions: readonly Revision[]): Promise<void> {
  const findings = await findSecrets(revisions);
  if (findings.length === 0) return;
  const places = findings.map(({ key, line, rule }) => `${key}, line ${line}: ${rule}`);
  throw new RefusedError(
    `${listing('Refusing to store what looks like a secret:', places)}\n` +
      'Nothing was written. Replace it with a placeholder such as $TOKEN. If it is no secret, a person can pass --allow-secret.',
  );
}

function firstChangedLine(before: Buffer | undefined, after: Buffer): number {
  if (!before) return 0;
  const limit = Math.min(before.length, after.length);
  let same = before.compare(after, 0, limit, 0, limit) === 0 ? limit : 0;
  while (same < limit && before[same] === after[same]) same++;
  return same === 0 ? 0 : after.lastIndexOf(10, same - 1) + 1;
}
