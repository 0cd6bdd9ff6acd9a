import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { CorruptError } from '../errors.ts';
import { formatJson } from '../text.ts';
import { SERVER_NAME, type McpFile } from './host.ts';
import { insideOf, spanOf, withoutProperty, withProperty } from './json-edits.ts';
import type { EmptyPart, McpFormat } from './mcp-format.ts';
import { spliced } from './shared-file.ts';

/** The parser recurses, so a much deeper file would overflow the stack. */
const MAX_DEPTH = 100;

/** JSON, with the comments and trailing commas that editors allow. */
export const jsonFormat: McpFormat = {
  servers(text, file) {
    const servers = text.trim() && parse(text, file).servers;
    return servers ? getNodeValue(servers) : {};
  },

  add(text, file) {
    const ours = { [SERVER_NAME]: file.entry };
    if (!text?.trim()) {
      const found = text === undefined ? undefined : ({ part: 'file', space: text } as const);
      return { text: formatJson({ ...file.preamble, [file.section]: ours }), found };
    }
    const { root, servers } = parse(text, file);
    const found = (part: EmptyPart['part'], object: Node): EmptyPart => ({
      part,
      space: spaceIn(text, object) ?? '',
    });
    if (servers) {
      const added = withProperty(text, servers, SERVER_NAME, file.entry);
      return { text: added, found: servers.children!.length > 0 ? undefined : found('servers', servers) };
    }
    const added = withProperty(text, root, file.section, ours);
    const isEmpty = holdsNothing(text, file) || spaceIn(text, root) !== undefined;
    return { text: added, found: isEmpty ? found('root', root) : undefined };
  },

  set(text, file, key, value) {
    const entry = findNodeAtLocation(parse(text, file).servers!, [SERVER_NAME])!;
    const present = findNodeAtLocation(entry, [key]);
    return present
      ? spliced(text, spanOf(present), JSON.stringify(value))
      : withProperty(text, entry, key, value);
  },

  remove(original, file, found) {
    let text = withoutProperty(original, findNodeAtLocation(parse(original, file).servers!, [SERVER_NAME])!);
    const servers = parse(text, file).servers!;
    if (spaceIn(text, servers) === undefined) return text;
    if (found?.part === 'servers') return spliced(text, insideOf(servers), found.space);
    text = withoutProperty(text, servers);
    const { root } = parse(text, file);
    if (found?.part !== 'root') return holdsNothing(text, file) ? found?.space : text;
    return spaceIn(text, root) === undefined ? text : spliced(text, insideOf(root), found.space);
  },
};

function parse(text: string, { path, section }: McpFile): { root: Node; servers: Node | undefined } {
  const refuse = (problem: string): CorruptError =>
    new CorruptError(`${path} ${problem}. Fix the file, then try again.`);
  let depth = 0;
  const enter = (): void => {
    if (++depth > MAX_DEPTH) throw refuse(`is nested more than ${MAX_DEPTH} levels deep`);
  };
  const leave = (): void => void depth--;
  visit(text, { onArrayBegin: enter, onObjectBegin: enter, onArrayEnd: leave, onObjectEnd: leave });

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw refuse(`is not valid JSON (${printParseErrorCode(errors[0].error)} on line ${line})`);
  }
  if (root?.type !== 'object') throw refuse('must hold a JSON object');
  const objectAt = (parent: Node | undefined, key: string): Node | undefined => {
    const [property, repeat] = parent?.children!.filter(({ children }) => children![0]!.value === key) ?? [];
    if (repeat) throw refuse(`has "${key}" twice`);
    if (property && property.children![1]!.type !== 'object')
      throw refuse(`has a "${key}" that is not an object`);
    return property?.children![1];
  };
  const servers = objectAt(root, section);
  objectAt(servers, SERVER_NAME);
  return { root, servers };
}

/** The white space between an object's braces, if it has nothing else. */
function spaceIn(text: string, object: Node): string | undefined {
  const { start, end } = insideOf(object);
  return text.slice(start, end).trim() === '' ? text.slice(start, end) : undefined;
}

/** Whether the file is no more than what we would have made for our entry. */
function holdsNothing(text: string, { preamble = {} }: McpFile): boolean {
  const bare = text.replace(/\s+/g, '');
  return bare === JSON.stringify(preamble) || bare === '{}';
}
