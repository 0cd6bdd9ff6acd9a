// Node's own compile cache takes several file operations per chunk, which makes a short command a third
// slower. This keeps one script for each command: a first run joins the chunks, and a second adds compiled code.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { Script } from 'node:vm';

const MAIN = './main.cjs';

type Chunk = (exports: unknown, require: unknown, module: unknown, file: string, dir: string) => void;

interface Cache {
  /** An expression for the chunks that the command has used, by id. */
  source: string;
  /** What V8 compiled of it in a run. */
  code: Buffer;
}

/** Loads the CLI's chunks from the folder `dist`, with what earlier runs of `command` have compiled. */
export function loadMain(dist: string, command: string, requireOther: (id: string) => unknown): unknown {
  const file = cacheFile(command);
  const fileOf = (id: string): string => dist + path.sep + id.slice(2);
  const sourceOf = (id: string): string =>
    `function(exports,require,module,__filename,__dirname){${fs.readFileSync(fileOf(id), 'utf8')}\n}`;
  // The other chunks are named by their content, and this one leads to all of them, so it identifies the build.
  const build = sourceOf(MAIN);
  const cache = readCache(file, build);
  const cachedData = cache?.code.length ? cache.code : undefined;
  const script = new Script(cache?.source ?? '({})', { filename: file, cachedData });
  const chunks: Record<string, Chunk> = script.runInThisContext();
  const loaded = new Map<string, { exports: unknown }>();
  let hasNewChunks = false;

  const requireChunk = (id: string): unknown => {
    if (!id.startsWith('./')) return requireOther(id);
    if (!loaded.has(id)) {
      const module = loaded.getOrInsert(id, { exports: {} });
      hasNewChunks ||= !chunks[id];
      chunks[id] ??= new Script(`(${sourceOf(id)})`, { filename: fileOf(id) }).runInThisContext() as Chunk;
      chunks[id](module.exports, requireChunk, module, fileOf(id), dist);
    }
    return loaded.get(id)!.exports;
  };

  process.on('exit', (status) => {
    if (!file || status !== 0 || (!hasNewChunks && script.cachedDataRejected === false)) return;
    try {
      const source = `({${Object.entries(chunks).map(([id, chunk]) => `${JSON.stringify(id)}:${chunk}`)}})`;
      const joined = { source, code: Buffer.alloc(0) };
      writeCache(
        file,
        build,
        hasNewChunks ? joined : { source: cache!.source, code: script.createCachedData() },
      );
    } catch {
      // Without a cache the next start is slower, and no more.
    }
  });
  return requireChunk(MAIN);
}

/** It is in the user's own folder, because whoever can write to it can run code as us. */
function cacheFile(command: string): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
  const name = /^[a-z][a-z-]{0,20}$/.test(command) ? command : 'help';
  return caches && `${caches}/squad/compiled/${process.version}-${process.arch}/${name}`;
}

function readCache(file: string | undefined, build: string): Cache | undefined {
  try {
    const bytes = fs.readFileSync(file!);
    const start = bytes.indexOf('\n') + 1;
    const header = JSON.parse(bytes.toString('utf8', 0, start)) as {
      build: string;
      source: number;
      code: number;
    };
    const end = start + header.source;
    if (header.build !== build || end + header.code !== bytes.length) return undefined;
    return { source: bytes.toString('utf8', start, end), code: bytes.subarray(end) };
  } catch {
    return undefined;
  }
}

/** V8 trusts the bytes, so the file appears only once all of it is on disk. */
function writeCache(file: string, build: string, { source, code }: Cache): void {
  const header = JSON.stringify({ build, source: Buffer.byteLength(source), code: code.length });
  const temporary = `${file}.${process.pid}`;
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(temporary, Buffer.concat([Buffer.from(`${header}\n${source}`), code]), { flush: true });
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
