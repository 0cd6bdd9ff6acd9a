import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { isPlaceholder } from './placeholder.ts';
import { rulesWithSigns } from './secret-signs.ts';

export interface SecretMatch {
  rule: string;
  offset: number;
  secret: string;
}

/** The part of secretlint's rule interface that the preset's scanners use. Its own runner is slow to load. */
interface Scanner {
  meta: { id: string };
  create(
    context: {
      createTranslator(): (messageId: string) => string;
      report(finding: { message: string; range: [number, number] }): void;
    },
    options: object,
  ): { file(source: { content: string; filePath: string; ext: string }): void | Promise<void> };
}

// A comment in the text must not switch the screen off.
const SCANNERS = (rules as Scanner[]).filter(({ meta }) => !meta.id.endsWith('filter-comments'));

/** Common credentials that secretlint's preset lets through, such as short elliptic-curve keys. Each has a sign in `secret-signs.ts`. */
const EXTRA_RULES: Record<string, RegExp> = {
  'privatekey (PrivateKey)':
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,20}[A-Za-z0-9+/]{60}/g,
  'aws (AWSAccessKeyID)': /\b(?:AKIA|ASIA)[A-Z2-7]{16}\b/g,
  'google (GOOGLE_API_KEY)': /\bAIza[\w-]{35}(?![\w-])/g,
  'npm (NPMRC_AUTH_TOKEN)': /:_authToken=(?![A-Z_]+\b)[\w+/=.-]{20,}/g,
};

export async function scanForSecrets(content: string): Promise<SecretMatch[]> {
  const signed = rulesWithSigns(content);
  const found = new Map<number, SecretMatch>();
  for (const [rule, pattern] of Object.entries(EXTRA_RULES)) {
    if (!signed.has(rule.split(' ')[0]!)) continue;
    for (const match of content.matchAll(pattern))
      found.set(match.index, { rule, offset: match.index, secret: match[0] });
  }
  for (const scanner of SCANNERS) {
    const name = scanner.meta.id.replace('@secretlint/secretlint-rule-', '');
    if (!signed.has(name)) continue;
    const { file } = scanner.create(
      {
        createTranslator: () => (messageId) => messageId,
        report: ({ message, range: [offset, end] }) =>
          found.set(offset, { rule: `${name} (${message})`, offset, secret: content.slice(offset, end) }),
      },
      {},
    );
    await file({ content, filePath: 'state.md', ext: '.md' });
  }
  return [...found.values()]
    .filter(({ secret }) => !isPlaceholder(secret))
    .sort((a, b) => a.offset - b.offset);
}
