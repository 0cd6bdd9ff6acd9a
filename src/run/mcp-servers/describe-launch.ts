import { scanForSecrets } from '../../backends/secret-rules.ts';
import type { Launch } from './declared-servers.ts';

const HIDDEN = '***';
const SECRET_NAME = /token|secret|key|pass|pwd|auth|credential|bearer|header|cookie|(?:\b|_)pat\b/i;
const VARIABLE_ONLY = /^\$\{?[\w:]+\}?$/;

/** What a server runs or calls. Values of `env` and headers are never shown, nor arguments that may be secret. */
export async function describeLaunch({ commandLine, url, env, headers }: Launch): Promise<string> {
  const words = (url ? [url] : commandLine).map((word, index, all) => {
    const previous = all[index - 1] ?? '';
    const followsFlag =
      /^--?[\w-]+$/.test(previous) && (SECRET_NAME.test(previous) || /^-[Hkpt]$/.test(previous));
    if (VARIABLE_ONLY.test(word)) return word;
    return followsFlag && !word.startsWith('--') ? HIDDEN : withoutSecretParts(word.slice(0, 1000));
  });
  let text = words.map((word) => (/^\S+$/.test(word) ? word : JSON.stringify(word))).join(' ');
  const found = (await scanForSecrets(text)).map(({ secret }) => secret);
  const values = Object.entries({ ...env, ...headers }).filter(
    ([name, value]) => SECRET_NAME.test(name) && !VARIABLE_ONLY.test(value),
  );
  for (const secret of [...found, ...values.map(([, value]) => value)])
    if (secret) text = text.replaceAll(secret, HIDDEN);
  return text;
}

function withoutSecretParts(word: string): string {
  const assignment = [...word.matchAll(/(?<![\w-])(?:[\w-]+"? ?[=:](?!\/\/)|--[\w-]+ |bearer )/gi)].find(
    ([name]) => SECRET_NAME.test(name),
  );
  return (assignment ? word.slice(0, assignment.index + assignment[0].length) + HIDDEN : word)
    .replace(/:\/\/\S+@/g, `://${HIDDEN}@`)
    .replace(/(?<=:\/\/[^\s?]*\?)\S+/g, HIDDEN)
    .replace(/[\w+=-]{20,}/g, (run) => (/\d/.test(run) && /[A-Za-z0-9]{12}/.test(run) ? HIDDEN : run));
}
