import type { OfferedPlugin } from '../../sharing/plugins/catalog.ts';
import { listPlugins } from '../../sharing/plugins/installed.ts';
import {
  addMarketplace,
  listMarketplaces,
  NO_MARKETPLACES,
  removeMarketplace,
} from '../../sharing/plugins/marketplaces.ts';
import { plural } from '../../text.ts';
import { ALLOW_SECRET, defineCommand, type Report } from '../command.ts';
import { table } from '../output.ts';

function offerReport(plugins: OfferedPlugin[]): Report {
  const rows = plugins.map(({ marketplace, name, description }) => [`${marketplace}/${name}`, description]);
  return { data: plugins, text: table(rows) || 'No plugins were found.' };
}

export default [
  defineCommand({
    name: 'plugin marketplace add',
    args: '<source>',
    summary: 'Register a git repository of plugins: owner/repo, a URL or a path',
    example: 'squad plugin marketplace add github/awesome-copilot',
    options: {
      name: { value: 'NAME', help: "What to call it; by default the repository's name" },
      ref: { value: 'REF', help: "The branch, tag or commit; by default the remote's HEAD" },
    },
    writes: true,
    async run({ args: [source], options: { name, ref }, open }) {
      const added = await addMarketplace(await open(), { source: source!, name, ref });
      return { data: added, text: `Registered the marketplace ${added.name} (${added.source}).` };
    },
  }),
  defineCommand({
    name: 'plugin marketplace remove',
    args: '<name>',
    summary: 'Unregister a marketplace; its installed plugins stay',
    example: 'squad plugin marketplace remove awesome-copilot',
    writes: true,
    async run({ args: [name], open }) {
      const removed = await removeMarketplace(await open(), { name: name! });
      return { data: removed, text: `Removed the marketplace ${removed.name}.` };
    },
  }),
  defineCommand({
    name: 'plugin marketplace list',
    summary: 'List the registered marketplaces',
    example: 'squad plugin marketplace list',
    async run({ open }) {
      const marketplaces = await listMarketplaces(await open());
      const rows = marketplaces.map(({ name, source, ref }) => [name, source, ref ?? '']);
      return {
        data: marketplaces,
        text: table(rows) || `No marketplaces are registered. ${NO_MARKETPLACES}`,
      };
    },
  }),
  defineCommand({
    name: 'plugin marketplace browse',
    args: '<name>',
    summary: 'List the plugins in a marketplace',
    example: 'squad plugin marketplace browse awesome-copilot',
    async run({ args: [name], open }) {
      const { browseMarketplace } = await import('../../sharing/plugins/catalog.ts');
      return offerReport(await browseMarketplace(await open(), { name: name! }));
    },
  }),
  defineCommand({
    name: 'plugin search',
    args: '<words...>',
    summary: 'Search every marketplace',
    example: 'squad plugin search react',
    async run({ args, open }) {
      const { searchPlugins } = await import('../../sharing/plugins/catalog.ts');
      return offerReport(await searchPlugins(await open(), { query: args.join(' ') }));
    },
  }),
  defineCommand({
    name: 'plugin install',
    args: '<plugin>',
    summary: "Add a plugin's agents, skills and decisions: MARKETPLACE/NAME, NAME or ./FOLDER",
    example: 'squad plugin install kit/azure-infrastructure --agent devops',
    options: {
      agent: { value: 'NAME', help: 'Teach this member the plugin instead of adding its agents' },
      ...ALLOW_SECRET,
    },
    writes: true,
    async run({ args: [plugin], options, open }) {
      const { installPlugin } = await import('../../sharing/plugins/install.ts');
      const result = await installPlugin(await open(), {
        plugin: plugin!,
        agent: options.agent,
        allowSecret: options['allow-secret'],
      });
      const { name, commit, written, kept, members, decisions, seeded } = result;
      const lines = [
        `Installed ${name}${commit ? ` at ${commit.slice(0, 12)}` : ''}: ${plural(written.length, 'file')} and ${plural(decisions, 'decision')} written.`,
        ...members.map((member) => `${member} joined the team.`),
        ...(seeded ? [`Added it to the history of ${seeded}.`] : []),
        ...kept.map((key) => `Kept the team's own version of ${key}.`),
      ];
      return { data: result, text: lines.join('\n') };
    },
  }),
  defineCommand({
    name: 'plugin list',
    summary: 'List the installed plugins',
    example: 'squad plugin list',
    async run({ open }) {
      const plugins = await listPlugins(await open());
      const rows = plugins.map(({ id, version, marketplace, source, commit }) => [
        id,
        version ?? '',
        marketplace ?? source ?? '',
        commit?.slice(0, 12) ?? '',
      ]);
      return { data: plugins, text: table(rows) || 'No plugins are installed.' };
    },
  }),
  defineCommand({
    name: 'plugin remove',
    args: '<name>',
    summary: 'Take out what a plugin added; whatever was edited since stays',
    example: 'squad plugin remove azure-infrastructure',
    writes: true,
    async run({ args: [name], open }) {
      const { removePlugin } = await import('../../sharing/plugins/remove.ts');
      const result = await removePlugin(await open(), { name: name! });
      const kept = result.kept.map((key) => `Kept ${key}: the team has made it its own.`);
      return {
        data: result,
        text: [`Removed ${name} (${plural(result.removed.length, 'file')}).`, ...kept].join('\n'),
      };
    },
  }),
  defineCommand({
    name: 'plugin pack',
    args: '<name>',
    summary: "Bundle some of the team's skills and decisions as a plugin",
    example: 'squad plugin pack react-best-practices --skill react-hooks --decision React',
    options: {
      skill: { value: 'NAME', multiple: true, help: 'Include this skill' },
      decision: { value: 'TEXT', multiple: true, help: 'Include the decisions with this in their title' },
      description: { value: 'TEXT', help: 'What browse and search show' },
      out: { value: 'DIR', help: 'The folder to write; by default ./NAME' },
      ...ALLOW_SECRET,
    },
    writes: true,
    async run({
      args: [name],
      options: { skill, decision, description, out, 'allow-secret': allowSecret },
      open,
    }) {
      const { packPlugin } = await import('../../sharing/plugins/pack.ts');
      const packed = await packPlugin(await open(), {
        name: name!,
        skills: skill,
        decisions: decision,
        description,
        out,
        allowSecret,
      });
      const contents = `${plural(packed.files.length, 'file')}, with ${plural(packed.decisions.length, 'decision')},`;
      return {
        data: packed,
        text: `Packed ${contents} into ${out ?? name}. Commit that folder to a marketplace.`,
      };
    },
  }),
];
