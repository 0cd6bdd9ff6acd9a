#!/usr/bin/env node
import { VERSION } from '../version.ts';

const argv = process.argv.slice(2);

if (argv.length === 1 && ['--version', '-v', 'version'].includes(argv[0]!))
  process.stdout.write(`${VERSION}\n`);
else void import('./main.ts').then(({ main }) => main(argv));
