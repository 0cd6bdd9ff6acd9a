import { scanForSecrets } from '../backends/secret-rules.ts';

const WITHHELD = '[withheld: looks like a secret]';

/** For records that we write unasked: refusing one would lose the rest of it. Each line with a secret is replaced. */
export async function withholdSecrets(text: string): Promise<string> {
  let [kept, done] = ['', 0];
  const indexOrEnd = (wanted: string, from: number): number => {
    const at = text.indexOf(wanted, from);
    return at < 0 ? text.length : at;
  };
  for (const { offset, secret } of await scanForSecrets(text)) {
    // A rule may match only the start of a key block.
    const last = secret.startsWith('-----BEGIN')
      ? indexOrEnd('-----END', offset)
      : offset + secret.length - 1;
    if (offset >= done) kept += text.slice(done, text.lastIndexOf('\n', offset) + 1) + WITHHELD;
    if (last >= done) done = indexOrEnd('\n', last);
  }
  return kept + text.slice(done);
}
