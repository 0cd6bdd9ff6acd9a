import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findHost } from '../../src/clients/hosts.ts';
import { jsonFormat } from '../../src/clients/mcp-json.ts';
import { tomlFormat } from '../../src/clients/mcp-toml.ts';
import { SquadError } from '../../src/errors.ts';

const [JSON_FILE, OPENCODE_FILE, TOML_FILE] = ['claude', 'opencode', 'codex'].map(
  (id) => findHost(id).mcp[0],
);
const RUNS = { seed: 7, numRuns: 500 };

const gap = fc.constantFrom('', ' ', '\n', '\n  ', '\n\n\t', ' // a, }\n', '\n  // b\n  ', ' /* , */ ');
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const property = (key, value) => joined(gap, fc.constant(`"${key}"`), gap, fc.constant(':'), gap, value, gap);
const object = (properties) =>
  fc
    .tuple(properties, fc.boolean(), gap)
    .map(([list, comma, end]) => `{${list.join(',')}${comma && list.length ? ',' : ''}${end}}`);
const someOf = (...items) => fc.tuple(...items).chain((texts) => fc.shuffledSubarray(texts));
const server = (name) => property(name, fc.constant('{ "command": "x" }'));
const document = (section, servers) =>
  joined(
    gap,
    object(
      someOf(
        property(section, object(servers)),
        property('$schema', fc.constant('"https://opencode.ai/config.json"')),
      ),
    ),
    gap,
  );
const eitherNewline = (texts) =>
  fc.tuple(texts, fc.constantFrom('\n', '\r\n')).map(([text, newline]) => text.replaceAll('\n', newline));

const tomlDocument = fc
  .tuple(
    fc.subarray([
      '# [mcp_servers.squad_state]',
      'model = "a # b"',
      'text = """\n[mcp_servers.squad_state]\n\\""""',
      "raw = '''\n[x] ''\n'''",
      '',
      'list = [\n  ["a"], # ]\n]',
      '[mcp_servers.db] # mine',
      'env = { A = "}" }',
      '[[hooks]]',
    ]),
    fc.constantFrom('', '\n', '\n\n'),
  )
  .map(([lines, end]) => lines.join('\n') + end);

function expectRoundTrip(format, file, original) {
  const { text, found } = format.add(original, file);
  expect(format.servers(text, file)).toEqual({
    ...format.servers(original ?? '', file),
    squad_state: file.entry,
  });
  expect(format.remove(text, file, found)).toBe(original);
}

test.each([JSON_FILE, OPENCODE_FILE])('adding to $path and removing gives the same text', async (file) => {
  const texts = fc.oneof(
    { weight: 20, arbitrary: eitherNewline(document(file.section, someOf(server('a'), server('b')))) },
    fc.constantFrom(undefined, '', '\n'),
  );
  await fc.assert(
    fc.property(texts, (text) => expectRoundTrip(jsonFormat, file, text)),
    RUNS,
  );
});

test('adding to TOML and removing gives the same text', async () => {
  await fc.assert(
    fc.property(fc.option(eitherNewline(tomlDocument), { nil: undefined }), (text) =>
      expectRoundTrip(tomlFormat, TOML_FILE, text),
    ),
    RUNS,
  );
});

test('removing an entry from any position leaves the other servers', async () => {
  const texts = eitherNewline(
    document('mcpServers', someOf(server('a'), server('squad_state'), server('b'))),
  );
  await fc.assert(
    fc.property(texts, (text) => {
      const { squad_state: ours, ...others } = jsonFormat.servers(text, JSON_FILE);
      fc.pre(ours !== undefined);
      expect(jsonFormat.servers(jsonFormat.remove(text, JSON_FILE) ?? '', JSON_FILE)).toEqual(others);
    }),
    RUNS,
  );
});

test('removing our TOML tables leaves what was added after them', () => {
  const { text } = tomlFormat.add('a = 1\n', TOML_FILE);
  const later = `${text}\n[mcp_servers.squad_state.env]\nA = "1"\n\n# Mine\n[other]\nb = 2\n`;
  expect(tomlFormat.remove(later, TOML_FILE)).toBe('a = 1\n\n# Mine\n[other]\nb = 2\n');
});

test('a damaged file is read or refused, and nothing else', async () => {
  const damaged = (texts) =>
    fc
      .tuple(texts, fc.nat(80), fc.string({ maxLength: 3 }))
      .map(([text, at, noise]) => text.slice(0, at) + noise + text.slice(at + 1));
  for (const [format, file, texts] of [
    [jsonFormat, JSON_FILE, document('mcpServers', someOf(server('a')))],
    [tomlFormat, TOML_FILE, tomlDocument],
  ]) {
    const check = (text) => {
      try {
        if (format.servers(text, file).squad_state) return;
      } catch (error) {
        return void expect(error).toBeInstanceOf(SquadError);
      }
      expectRoundTrip(format, file, text);
    };
    await fc.assert(fc.property(damaged(texts), check), RUNS);
  }
});
