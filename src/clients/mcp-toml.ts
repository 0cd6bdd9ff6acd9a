import { parse, stringify } from 'smol-toml';
import { CorruptError, messageOf, RefusedError } from '../errors.ts';
import { newlineOf } from '../text.ts';
import { SERVER_NAME, type McpFile } from './host.ts';
import type { McpFormat } from './mcp-format.ts';
import { isEntry } from './server-entry.ts';
import { spliced, withoutParagraph, withParagraph, type Span } from './shared-file.ts';

/** TOML is edited as text, because writing it back from its values would drop comments and layout. */
export const tomlFormat: McpFormat = {
  servers(text, { path, section }) {
    let servers: unknown;
    try {
      servers = parse(text, { integersAsBigInt: 'asNeeded' })[section] ?? {};
    } catch (error) {
      throw new CorruptError(`${path} is not valid TOML. Fix the file, then try again.\n${messageOf(error)}`);
    }
    if (isEntry(servers)) return servers;
    throw new CorruptError(`${path} has a "${section}" that is not a table. Fix the file, then try again.`);
  },

  add(text, file) {
    const isInline = statementsOf(text ?? '').some(({ table, key }) => table === '' && key === file.section);
    if (isInline) throw notATable(file);
    const lines = Object.entries(file.entry).map(([key, value]) => assignment(key, value));
    return { text: withParagraph(text, [`[${tableOf(file)}]`, ...lines].join('\n')) };
  },

  set(text, file, key, value) {
    const ours = statementsOf(text).filter(({ table }) => table === tableOf(file));
    if (!ours[0]) throw notATable(file);
    const present = ours.find((statement) => statement.key === key);
    if (present) return spliced(text, { start: present.start, end: present.codeEnd }, assignment(key, value));
    return spliced(text, { start: ours[0].end, end: ours[0].end }, newlineOf(text) + assignment(key, value));
  },

  remove(text, file) {
    const spans: Span[] = [];
    for (const { table, key, start, end } of statementsOf(text)) {
      if (!`${table}.`.startsWith(`${tableOf(file)}.`)) continue;
      if (key === undefined) spans.push({ start: text.lastIndexOf('\n', start) + 1, end });
      else spans.at(-1)!.end = end;
    }
    if (spans.length === 0) throw notATable(file);
    return spans.reduceRight<string | undefined>((rest, span) => withoutParagraph(rest!, span), text);
  },
};

function tableOf({ section }: McpFile): string {
  return `${section}.${SERVER_NAME}`;
}

function assignment(key: string, value: string | string[]): string {
  return stringify({ [key]: value }).trim();
}

function notATable(file: McpFile): RefusedError {
  return new RefusedError(
    `${file.path} lists servers inline, which Squad does not edit. Give each a table such as [${tableOf(file)}].`,
  );
}

/** A table header, or an assignment with its `key`. `end` takes in a comment beside it; `codeEnd` does not. */
interface Statement extends Span {
  table: string;
  key: string | undefined;
  codeEnd: number;
}

const TOKEN = /"""(?:[^\\]|\\[^])*?"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|#.*|\n|[^ \t\r]/g;

/** Splits valid TOML. Strings and brackets can span lines, so lines alone will not do. */
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let [table, depth] = ['', 0];
  let open: (Span & { codeEnd: number }) | undefined;
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    if (token === '\n' && depth === 0 && open) {
      const code = text.slice(open.start, open.codeEnd);
      const name = code.split('=', 1)[0]!.replace(/[\s"'[\]]/g, '');
      if (code.startsWith('[')) table = name;
      statements.push({ ...open, table, key: code.startsWith('[') ? undefined : name });
      open = undefined;
    } else if (token.startsWith('#')) {
      if (open) open.end = index + token.length;
    } else if (token !== '\n') {
      open = { start: open?.start ?? index, end: index + token.length, codeEnd: index + token.length };
      depth += Number(token === '[' || token === '{') - Number(token === ']' || token === '}');
    }
  }
  return statements;
}
