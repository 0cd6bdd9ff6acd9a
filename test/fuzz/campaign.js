import { SquadError } from '../../src/errors.ts';
import { damaged, stretched } from './inputs.js';
import { PARSERS } from './parsers.js';

const SEED = 20310405;
/** At this size, work that grows with the square of the input takes far longer than the test may. */
const SIZE = 200_000;
const LONG_RUNS = [' ', '|', '[', '#', '*', '"', '`a` ', '(', '```\n', '\n'];

const [name, mutations] = process.argv.slice(2);
const parser = PARSERS[name];

function attempt(text, label) {
  try {
    parser.check(text);
  } catch (error) {
    if (!(error instanceof SquadError)) throw new Error(`${name} fails on ${label}`, { cause: error });
  }
}

parser.check(parser.sample);
for (const text of await damaged(parser.sample, SEED, Number(mutations))) attempt(text, JSON.stringify(text));
for (const after of parser.stretchAfter)
  for (const token of LONG_RUNS)
    attempt(
      stretched(parser.sample, parser.sample.indexOf(after) + after.length, token, SIZE),
      JSON.stringify({ after, token }),
    );
