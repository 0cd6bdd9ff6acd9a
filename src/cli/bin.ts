#!/usr/bin/env node
import * as fs from 'node:fs';
import { loadMain } from './code-cache.ts';

// Importing version.ts would load the core before the cache.
declare const SQUAD_VERSION: string;

const argv = process.argv.slice(2);

if (argv.length === 1 && ['--version', '-v', 'version'].includes(argv[0]!)) {
  fs.writeSync(1, `${SQUAD_VERSION}\n`);
} else {
  const { main } = loadMain(__dirname, argv[0] ?? '', require) as typeof import('./main.ts');
  void main(argv);
}
