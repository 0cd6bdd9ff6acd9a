import * as fs from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';
import { MissingError } from '../errors.ts';
import type { SquadConfig } from './config.ts';
import { personalHome, teamFolderAt } from './locate-team.ts';

export type TeamLink =
  | { kind: 'none' }
  /** Left by an older release or another machine. The team here is used, and upgrade removes the setting. */
  | { kind: 'stale' }
  | { kind: 'linked'; dir: string };

/** What `teamRoot` in the config of the team folder `dir` means on this machine. */
export function teamLinkOf(dir: string, config: SquadConfig, mainDir: string = dir): TeamLink {
  if (!config.teamRoot) return { kind: 'none' };
  const root = path.dirname(dir);
  const target = resolveStoredPath({ dir, privateDir: mainDir }, config.teamRoot);
  if (target === root || target === dir) return { kind: 'none' };
  // `linked` marks a link that the user asked for, which is never stale.
  const chosen = config.linked === true;
  if (!chosen && [upstreamProfileDir(), personalHome(), path.join(homedir(), '.squad')].includes(target))
    return { kind: 'stale' };
  const linkedDir = teamFolderAt(target);
  if (linkedDir) return { kind: 'linked', dir: linkedDir };
  if (!chosen && fs.existsSync(path.join(dir, 'team.md'))) return { kind: 'stale' };
  throw new MissingError(
    `This project is linked to the team at ${config.teamRoot}, which is not there. Clone it, or run "squad link PATH".`,
  );
}

/** A path from a team file. A relative one starts at the project or, failing that, at its main checkout. */
export function resolveStoredPath(team: { dir: string; privateDir: string }, stored: string): string {
  const from = (dir: string): string => path.resolve(dir, '..', stored.replaceAll('\\', '/'));
  return team.dir === team.privateDir || fs.existsSync(from(team.dir))
    ? from(team.dir)
    : from(team.privateDir);
}

/** Where upstream Squad keeps per-user files, external state included. */
export function upstreamProfileDir(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  if (process.platform === 'darwin') return path.join(homedir(), 'Library/Application Support/squad');
  return path.resolve(
    (process.platform === 'win32' ? APPDATA : XDG_CONFIG_HOME) || path.join(homedir(), '.config'),
    'squad',
  );
}
