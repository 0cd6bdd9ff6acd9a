// Node's own compile cache takes several file operations per chunk, which makes a short command a third
// slower. This keeps one file for each command.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { Script } from 'node:vm';

const MAIN = './main.cjs';

/** V8's compiled code for each chunk of the bundle. */
type Compiled = Map<string, Buffer>;

/** Loads the CLI's chunks from the folder `dist`, with what earlier runs of `command` have compiled. */
export function loadMain(dist: string, command: string, requireOther: (id: string) => unknown): unknown {
  const file = cacheFile(command);
  const readChunk = (id: string): string => fs.readFileSync(`${dist}/${id}`, 'utf8');
  // The other chunks are named by their content, and this one leads to all of them, so it identifies the build.
  const build = readChunk(MAIN);
  const compiled = readCache(file, build);
  const loaded = new Map<string, { script: Script; module: { exports: unknown } }>();
  let isComplete = true;

  const requireChunk = (id: string): unknown => {
    if (!id.startsWith('./')) return requireOther(id);
    if (!loaded.has(id)) {
      const [filename, module] = [dist + path.sep + id.slice(2), { exports: {} }];
      const source = id === MAIN ? build : readChunk(id);
      const script = new Script(`(function(exports,require,module,__filename,__dirname){${source}\n})`, {
        filename,
        cachedData: compiled.get(id),
      });
      if (script.cachedDataRejected !== false) isComplete = false;
      loaded.set(id, { script, module });
      script.runInThisContext()(module.exports, requireChunk, module, filename, dist);
    }
    return loaded.get(id)!.module.exports;
  };

  process.on('exit', (status) => {
    if (isComplete || !file || status !== 0) return;
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      for (const [id, { script }] of loaded) compiled.set(id, script.createCachedData());
      writeCache(file, build, compiled);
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

function readCache(file: string | undefined, build: string): Compiled {
  try {
    const bytes = fs.readFileSync(file!);
    let end = bytes.indexOf('\n') + 1;
    const header = JSON.parse(bytes.toString('utf8', 0, end)) as { build: string; sizes: [string, number][] };
    const compiled: Compiled = new Map(
      header.sizes.map(([id, size]) => [id, bytes.subarray(end, (end += size))]),
    );
    return header.build === build && end === bytes.length ? compiled : new Map();
  } catch {
    return new Map();
  }
}

/** V8 trusts the bytes, so the file appears only once all of it is on disk. */
function writeCache(file: string, build: string, compiled: Compiled): void {
  const header = JSON.stringify({ build, sizes: Array.from(compiled, ([id, code]) => [id, code.length]) });
  const temporary = `${file}.${process.pid}`;
  try {
    fs.writeFileSync(temporary, Buffer.concat([Buffer.from(`${header}\n`), ...compiled.values()]), {
      flush: true,
    });
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
