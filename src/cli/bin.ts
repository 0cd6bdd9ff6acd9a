#!/usr/bin/env node
import * as fs from 'node:fs';
import { loadMain } from './code-cache.ts';

// Importing version.ts would load the core before the cache.
declare const SQUAD_VERSION: string;

const argv = process.argv.slice(2);

if (argv.length === 1 && ['--version', '-v', 'version'].includes(argv[0]!)) {
  fs.writeSync(1, `${SQUAD_VERSION}\n`);
} else if (Number.parseInt(process.versions.node) < 26) {
  // npm only warns, and a host may start another Node than the user's shell does.
  fs.writeSync(2, `Squad needs Node 26 or later, and ${process.execPath} is ${process.version}.\n`);
  process.exitCode = 1;
} else {
  const { main } = loadMain(__dirname, argv[0] ?? '', require) as typeof import('./main.ts');
  void main(argv);
}
