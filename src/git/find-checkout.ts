import * as path from 'node:path';
import { gitFailure, tryGit } from './run-git.ts';

export interface Checkout {
  /** The top of this work tree. */
  root: string;
  /** The top of the main work tree; differs from `root` in a linked one. */
  mainRoot: string;
  gitDir: string;
  /** The git directory that linked work trees share. */
  commonDir: string;
  objectsDir: string;
  objectFormat: 'sha1' | 'sha256';
}

const QUERY = [
  'rev-parse',
  '--path-format=absolute',
  '--show-object-format',
  '--show-toplevel',
  '--git-dir',
  '--git-common-dir',
  '--git-path',
  'objects',
];

/** The work tree that `dir` is in, if any. */
export async function findCheckout(dir: string): Promise<Checkout | undefined> {
  const { status, stdout, stderr } = await tryGit(dir, QUERY);
  if (status !== 0) {
    if (/not a git repository \(or|must be run in a work tree/.test(stderr)) return undefined;
    throw gitFailure(QUERY, stderr);
  }
  const [format, ...paths] = stdout.toString().split('\n');
  const [root = '', gitDir = '', commonDir = '', objectsDir = ''] = paths.map((line) => path.resolve(line));
  const isLinked = gitDir !== commonDir && path.basename(commonDir) === '.git';
  return {
    root,
    mainRoot: isLinked ? path.dirname(commonDir) : root,
    gitDir,
    commonDir,
    objectsDir,
    objectFormat: format === 'sha256' ? 'sha256' : 'sha1',
  };
}
