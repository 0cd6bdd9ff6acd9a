import * as fs from 'node:fs';
import * as path from 'node:path';
import type { Workspace } from '../../backends/workspace.ts';
import { listing, messageOf, UsageError } from '../../errors.ts';
import { CONFIG_FILES } from '../../team/generated.ts';
import { buildTeam, type Build } from '../../upgrade/build-team.ts';
import { defineCommand } from '../command.ts';
import { print, warn } from '../output.ts';

const SETTLE_MS = 100;

export default defineCommand({
  name: 'build',
  summary: "Generate the team's Markdown files from squad.config.ts",
  example: 'squad build --check',
  options: {
    check: { help: 'Write nothing, and exit 1 if a file is out of date' },
    watch: { help: 'Build again whenever the config changes' },
  },
  writes: true,
  async run({ options: { check, watch }, dryRun, json, open }) {
    if (watch && (check || dryRun || json))
      throw new UsageError('--watch does not go with --check, --dry-run or --json.');
    // A config is enough to start a team from.
    const workspace = await open({ here: CONFIG_FILES.some((file) => fs.existsSync(file)) });
    if (watch) return watchConfig(workspace);
    const build = await buildTeam(workspace, { check });
    if (!check || build.changed.length === 0) return { data: build, text: describe(build) };
    return {
      data: build,
      text: listing('These differ from the config. Run "squad build":', build.changed),
      exitCode: 1,
    };
  },
});

function describe({ config, changed }: Build): string {
  return changed.length > 0
    ? listing(`Built from ${config}:`, changed)
    : `The team is up to date with ${config}.`;
}

/** Folders are watched, since editors save by replacing a file. The watchers keep the process alive. */
async function watchConfig(workspace: Workspace): Promise<void> {
  let builds = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  const build = (): Promise<void> =>
    (builds = builds
      .then(() => buildTeam(workspace))
      .then(
        (result) => print(describe(result)),
        (error) => warn(messageOf(error)),
      ));
  const changed = (_event: string, file: string | null): void => {
    if (file && !/\.(?:[cm]?[jt]s|json|md)$/.test(file)) return;
    clearTimeout(timer);
    timer = setTimeout(build, SETTLE_MS);
  };
  fs.watch(workspace.root, changed);
  const folder = path.join(workspace.root, 'squad');
  if (fs.existsSync(folder)) fs.watch(folder, { recursive: true }, changed);
  await build();
  print('Watching for changes. Press Ctrl+C to stop.');
}
