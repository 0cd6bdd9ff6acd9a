import * as fs from 'node:fs';
import * as path from 'node:path';
import type { BackendName } from '../backends/backend-name.ts';
import { listing } from '../errors.ts';
import { relativePath } from '../files.ts';
import { packagePath, squadScript } from '../package-path.ts';
import { planFollowRewrites, planStopFollowingRewrites } from '../sync/follow-rewrites.ts';
import type { Draft } from '../transaction/draft.ts';
import { findHookFolder, type HookFile, type HookFolder } from './hook-folder.ts';
import { executable, planForwarding, withSlashes } from './plan-forwarding.ts';
import { planMergeDriver } from './plan-merge-driver.ts';
import { hasSection, withoutSections, withSection } from './sections.ts';
import { anotherTeamIsOnGit } from './teams-in-use.ts';

const SHIMS = ['hook.sh', 'common.sh', 'pre-push.sh', 'background.sh', 'merge.sh'];

export interface HookOptions {
  /** Nobody asked for this, so nothing in the work tree may change. */
  automatic?: boolean;
  /** Installs although `squad.hooks` is false. */
  force?: boolean;
}

/** Sets git up for `backend`: hooks for a git backend, the merge driver for `local`. Other teams keep theirs. */
export async function planHooks(
  draft: Draft,
  backend: BackendName,
  options: HookOptions = {},
): Promise<void> {
  const { git, controlDir } = draft.workspace;
  if (!git) return;
  const config = await draft.gitConfig();
  const folder = await findHookFolder(git, config);
  if (config.flag('squad.hooks') === false && !options.force) return;

  const needsHooks = backend !== 'local' || (await anotherTeamIsOnGit(draft.workspace));
  const editable = folder.place === 'git-dir' || (folder.place === 'work-tree' && !options.automatic);
  const inSections =
    needsHooks &&
    folder.files.every((file) => file.takesSection && (editable || hasSection(file.text, file.name)));
  if (editable) planSections(draft, folder, inSections);
  // A hooks folder in the project is missing from a checkout of the state branch, which needs the guard most.
  const forwards = needsHooks && (!inSections || folder.place === 'work-tree');
  await planForwarding(draft, forwards ? folder.gitRuns : undefined, { onlyOnStateBranch: inSections });
  await planMergeDriver(draft, backend === 'local');
  if (backend === 'two-layer') await planFollowRewrites(draft);

  for (const name of SHIMS)
    draft.files.write(path.join(controlDir, 'shims', name), fs.readFileSync(packagePath(`hooks/${name}`)));
  draft.files.write(programFile(controlDir), thisProgram());
}

/** Removes the hooks and the merge driver of every team in the repository, and upstream Squad's hooks. */
export async function planHookRemoval(draft: Draft): Promise<void> {
  const { git, controlDir } = draft.workspace;
  if (!git) return;
  const folder = await findHookFolder(git);
  if (folder.place !== 'shared') planSections(draft, folder, false);
  await planForwarding(draft, undefined);
  await planMergeDriver(draft, false, { allTeams: true });
  await planStopFollowingRewrites(draft);
  for (const name of [...SHIMS, 'program']) draft.files.remove(path.join(controlDir, 'shims', name));
}

/** Tells the shims which Node and which Squad to start. */
export function programFile(controlDir: string): string {
  return path.join(controlDir, 'shims', 'program');
}

function thisProgram(): string {
  return `${withSlashes(process.execPath)}\n${withSlashes(squadScript())}\n`;
}

function planSections(draft: Draft, folder: HookFolder, wanted: boolean): void {
  const edited = folder.files.filter((file) => planSection(draft, file, wanted));
  if (folder.place !== 'work-tree' || edited.length === 0) return;
  const { root, caller } = draft.workspace;
  caller.warn(
    listing(
      `Squad's section is ${wanted ? 'added to' : 'removed from'} these hook files, which are part of the project:`,
      edited.map((file) => relativePath(root, file.path)),
    ),
  );
}

function planSection(draft: Draft, { name, path: file, text }: HookFile, wanted: boolean): boolean {
  const after = wanted ? withSection(text, name) : withoutSections(text);
  if (after?.replaceAll('\r\n', '\n') === text?.replaceAll('\r\n', '\n')) return false;
  const bytes = after === undefined ? undefined : Buffer.from(after, 'latin1');

  if (bytes) draft.files.write(file, bytes, text === undefined ? executable() : {});
  else draft.files.remove(file);
  return true;
}
