import * as fs from 'node:fs';
import * as path from 'node:path';
import { parseConfig } from '../backends/config.ts';
import { teamLinkOf } from '../backends/linked-team.ts';
import { teamFolderAt } from '../backends/locate-team.ts';
import { MissingError, UsageError } from '../errors.ts';
import { readIfPresent } from '../files.ts';
import type { Draft } from '../transaction/draft.ts';
import { storedPath, typedPath } from './stored-path.ts';

export interface Link {
  /** As `config.json` has it. */
  teamRoot: string;
  /** The linked team's folder. */
  dir: string;
}

/** Links the project to the team at `target`. Call it first: later steps read that team's definition. */
export function planLink(draft: Draft, target: string): Link {
  const { root } = draft.workspace;
  const dir = teamFolderAt(typedPath(target));
  if (!dir || !fs.existsSync(path.join(dir, 'team.md')))
    throw new MissingError(`There is no team at ${target}. Name a repository in which "squad init" has run.`);
  if (path.dirname(fs.realpathSync.native(dir)) === root)
    throw new UsageError(`${target} is this project's own team. Name another repository.`);
  const file = path.join(dir, 'config.json');
  const onward = teamLinkOf(dir, parseConfig(file, readIfPresent(file)));
  if (onward.kind === 'linked')
    throw new UsageError(`The team at ${target} is itself linked to ${onward.dir}. Link to that one.`);
  const teamRoot = storedPath(root, target);
  draft.updateConfig({ teamRoot, linked: true });
  draft.useLink({ kind: 'linked', dir });
  return { teamRoot, dir };
}

export function planUnlink(draft: Draft): void {
  draft.updateConfig({ teamRoot: undefined, linked: undefined });
  draft.useLink({ kind: 'none' });
}
