import { formatJson, plainText, withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';

/** Writes one of the team's lists, with the line endings that it has. */
export async function writeJson(draft: Draft, key: string, value: unknown): Promise<void> {
  const present = await draft.state.read(key);
  if (present && formatJson(JSON.parse(plainText(present))) === formatJson(value)) return;
  draft.state.write(key, withNewlinesOf(present?.toString() ?? '', formatJson(value)));
}
