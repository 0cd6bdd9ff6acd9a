import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

export interface SecretMatch {
  rule: string;
  offset: number;
  secret: string;
}

// A comment in the text must not switch the screen off.
const config = {
  rules: rules
    .filter((rule) => !rule.meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule })),
} as Parameters<typeof lintSource>[0]['options']['config'];

export async function scanForSecrets(content: string): Promise<SecretMatch[]> {
  const source = { content, filePath: 'state.md', ext: '.md', contentType: 'text' } as const;
  const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } });
  return messages.map(({ ruleId, messageId, range }) => ({
    rule: `${ruleId.replace('@secretlint/secretlint-rule-', '')} (${messageId})`,
    offset: range[0],
    secret: content.slice(range[0], range[1]),
  }));
}
