import * as path from 'node:path';
import { readIfPresent, statOf } from '../files.ts';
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

/** The work tree that the real path `dir` is in, if any. */
export async function findCheckout(dir: string): Promise<Checkout | undefined> {
  const plain = findPlainCheckout(dir);
  if (plain) return plain;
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

/**
 * Most checkouts have a `.git` folder of the user's own with default settings, and recognising that saves a
 * process on every command. Git is asked about anything else.
 */
function findPlainCheckout(dir: string): Checkout | undefined {
  if (process.env.GIT_OBJECT_DIRECTORY || process.env.GIT_CEILING_DIRECTORIES) return undefined;
  for (let root = dir; root !== path.dirname(root); root = path.dirname(root)) {
    const gitDir = path.join(root, '.git');
    const stats = statOf(gitDir);
    if (!stats) continue;
    const config =
      stats.isDirectory() &&
      stats.uid === process.getuid?.() &&
      readIfPresent(path.join(gitDir, 'config'))?.toString();
    if (!config || !config.includes('bare = false') || /worktree|\[extensions/i.test(config))
      return undefined;
    return {
      root,
      mainRoot: root,
      gitDir,
      commonDir: gitDir,
      objectsDir: path.join(gitDir, 'objects'),
      objectFormat: 'sha1',
    };
  }
  return undefined;
}
