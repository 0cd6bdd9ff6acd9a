import * as fs from 'node:fs';
import * as path from 'node:path';
import { personalHome } from '../../backends/locate-team.ts';
import { UsageError } from '../../errors.ts';
import { ensurePersonalRepository } from '../../sharing/personal.ts';
import { init } from '../../upgrade/init.ts';
import { defineCommand } from '../command.ts';
import { describeInit } from '../describe-init.ts';
import { INSTALL_OPTIONS, installChoices } from '../install-options.ts';

export default defineCommand({
  name: 'init',
  args: '[description...]',
  summary: 'Propose a team that fits this project, and set it up',
  example: 'squad init "A React shop with a Postgres API" --client claude',
  options: {
    yes: { short: 'y', help: 'Accept the proposed team without questions' },
    preset: { value: 'default', help: 'The same as --yes' },
    'state-backend': {
      value: 'NAME',
      help: 'Keep memory on local (the default), orphan, two-layer or git-notes',
    },
    ...INSTALL_OPTIONS,
    sdk: { help: 'Define the team in squad.config.ts' },
    global: { help: 'Set up your personal team' },
    mode: { value: 'MODE', help: 'With "remote PATH": use the team of that repository' },
  },
  refused: {
    roles: 'The proposal draws on the built-in roles already. Add others with "squad cast --role ROLE".',
    'mcp-frontmatter': "The MCP server goes in each host's own file. Choose hosts with --client.",
  },
  writes: true,
  async run({ args, options, open, interactive, dryRun }) {
    const { preset, mode = 'local' } = options;
    if (preset !== undefined && preset.toLowerCase() !== 'default')
      throw new UsageError(
        `There is no preset "${preset}", only "default". To copy a team, use "squad import".`,
      );
    if (!(mode === 'local' || (mode === 'remote' && args.length === 1)))
      throw new UsageError('Use --mode remote PATH, where PATH is the repository that holds the team.');
    const input = {
      ...(mode === 'remote' ? { link: args[0] } : { description: args.join(' ') }),
      ...installChoices(options),
      stateBackend: options['state-backend'],
      sdk: options.sdk,
    };
    // There is no repository to draw a plan up in, and a dry run must not make one.
    if (options.global && dryRun && !fs.existsSync(path.join(personalHome(), '.git')))
      return {
        data: { root: personalHome() },
        text: `Creates a repository with your personal team in ${personalHome()}.`,
      };

    const place = { here: true, ...(options.global && { cwd: await ensurePersonalRepository() }) };
    const questions = interactive && !options.yes && !preset && (await import('../review-team.ts'));
    let members;
    if (questions) {
      const preview = await init(await open({ ...place, dryRun: true, onPlan: undefined, warn() {} }), input);
      if (
        preview.upgradeFrom &&
        (await questions.confirm('This team is from another release. Upgrade it now?'))
      ) {
        const [{ upgrade }, { describeUpgrade }] = await Promise.all([
          import('../../upgrade/upgrade.ts'),
          import('../describe-upgrade.ts'),
        ]);
        const upgraded = await upgrade(await open(place), input);
        return { data: upgraded, text: describeUpgrade(upgraded, { askedToMove: false }) };
      }
      if (preview.members.length > 0) members = await questions.reviewTeam(preview.members);
    }
    const result = await init(await open(place), { ...input, members });
    return { data: result, text: describeInit(result) };
  },
});
