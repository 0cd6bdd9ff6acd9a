import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

const SLOW_BUILTINS = [
  'node:child_process',
  'node:crypto',
  'node:os',
  'node:stream/consumers',
  'node:timers/promises',
  'node:v8',
  'node:zlib',
];
const LAZY = '\0lazy:';

/** These take milliseconds to load and many commands never call them, so our own imports load them on first use. */
export const lazyBuiltins = {
  name: 'lazy-builtins',
  enforce: 'pre',
  resolveId(id, importer) {
    return SLOW_BUILTINS.includes(id) && !importer.includes('node_modules') ? LAZY + id : null;
  },
  load(id) {
    if (!id.startsWith(LAZY)) return null;
    const builtin = id.slice(LAZY.length);
    const functions = Object.entries(Object.getOwnPropertyDescriptors(process.getBuiltinModule(builtin)))
      .filter(([name, { value }]) => /^[a-z]/.test(name) && typeof value === 'function')
      .map(
        ([name]) =>
          `export const ${name} = (...args) => process.getBuiltinModule('${builtin}').${name}(...args);`,
      );
    return functions.join('\n');
  },
};

/** The bundler would copy all of `node:fs` for each chunk that imports it as a namespace. */
export const plainBuiltins = {
  name: 'plain-builtins',
  transform: (code) =>
    code.replace(
      /^import \* as (\w+) from (["']node:\w+["']);/gm,
      'const $1 = process.getBuiltinModule($2);',
    ),
};

/** The bundler defines a getter for each export, in case it is assigned later. None in these modules is. */
export const plainExports = {
  name: 'plain-exports',
  renderChunk: (code, { moduleIds }) =>
    moduleIds.some((id) => /node_modules[\\/](?!zod|fastest-levenshtein)/.test(id))
      ? null
      : code.replace(
          /^Object\.defineProperty\(exports, ("[\w$]+"), \{\s+enumerable: true,\s+get: function\(\) \{\s+return ([\w$]+);\s+\}\s+\}\);/gm,
          'exports[$1] = $2;',
        ),
};

/** The chunks are CommonJS, which Node starts sooner. The SDK's entry point is an ES module over them. */
export const moduleEntry = {
  name: 'module-entry',
  generateBundle(_, bundle) {
    const source = `import sdk from './index.cjs';\n\nexport const { ${bundle['index.cjs'].exports.join(', ')} } = sdk;\n`;
    this.emitFile({ type: 'asset', fileName: 'index.js', source });
  },
};

/** Records the commands' names and summaries for `squad --help`. */
export const commandList = {
  name: 'command-list',
  writeBundle({ dir }) {
    writeFileSync(
      `${dir}/commands.json`,
      execFileSync(process.execPath, [`${dir}/squad.cjs`, 'reference', '--json']),
    );
  },
};

const LIBRARY_COPY = '?library';
const isZod = (id) => /node_modules[\\/]zod[\\/]/.test(id);

/** The MCP and ACP libraries use all of zod. With a copy of their own, every command loads only the part that we use. */
export const separateZod = {
  name: 'separate-zod',
  enforce: 'pre',
  async resolveId(id, importer = '') {
    const isLibrary =
      importer.endsWith(LIBRARY_COPY) || (importer.includes('node_modules') && !isZod(importer));
    const resolved = isLibrary && (await this.resolve(id, importer.replace(LIBRARY_COPY, '')));
    return resolved && isZod(resolved.id) ? { ...resolved, id: resolved.id + LIBRARY_COPY } : null;
  },
};
