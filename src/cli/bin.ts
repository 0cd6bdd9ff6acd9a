#!/usr/bin/env node
import { VERSION } from '../version.ts';

const argv = process.argv.slice(2);

if (argv.length === 1 && ['--version', '-v', 'version'].includes(argv[0]!)) {
  process.stdout.write(`${VERSION}\n`);
} else {
  keepCompiledCode();
  void import('./main.ts').then(({ main }) => main(argv));
}

/** From Node 22 on. The cache is in the user's own folder, because whoever can write to it can run code as us. */
function keepCompiledCode(): void {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
  const loader = process.getBuiltinModule('node:module') as { enableCompileCache?(dir: string): unknown };
  if (caches) loader.enableCompileCache?.(`${caches}/squad/compiled`);
}
