import { showInherited } from '../../sharing/show-inherited.ts';
import {
  addUpstream,
  listUpstreams,
  removeUpstream,
  syncUpstreams,
  type UpstreamStatus,
} from '../../sharing/upstreams.ts';
import { defineCommand } from '../command.ts';
import { styled, table, warn } from '../output.ts';

const NONE = 'No upstreams are configured. Add one with "squad upstream add SOURCE".';

function warnOfProblems(upstreams: UpstreamStatus[]): void {
  for (const { name, problem } of upstreams) if (problem) warn(`Upstream "${name}": ${problem}`);
}

export default [
  defineCommand({
    name: 'upstream add',
    args: '<source>',
    summary: "Inherit another team's skills, decisions and routing, from a folder, a git URL or an export",
    example: 'squad upstream add ../org-practices --name org',
    options: {
      name: { value: 'NAME', help: 'What to call it; by default the last part of the source' },
      ref: { value: 'REF', help: "The branch, tag or commit of a git source; by default the remote's HEAD" },
    },
    writes: true,
    async run({ args: [source], options: { name, ref }, open }) {
      const added = await addUpstream(await open(), { source: source!, name, ref });
      warnOfProblems([added]);
      return { data: added, text: `Added the upstream ${added.name} (${added.type}: ${added.source}).` };
    },
  }),
  defineCommand({
    name: 'upstream remove',
    args: '<name>',
    summary: 'Stop inheriting from an upstream',
    example: 'squad upstream remove org',
    writes: true,
    async run({ args: [name], open }) {
      const removed = await removeUpstream(await open(), { name: name! });
      return { data: removed, text: `Removed the upstream ${removed.name}.` };
    },
  }),
  defineCommand({
    name: 'upstream list',
    summary: 'List the upstreams; later ones win',
    example: 'squad upstream list',
    async run({ open }) {
      const upstreams = await listUpstreams(await open());
      warnOfProblems(upstreams);
      const rows = upstreams.map(({ name, type, source, ref, synced, problem }) => [
        name,
        type,
        ref ? `${source} (${ref})` : source,
        type !== 'git' && !problem ? 'read live' : synced ? `copy of ${synced.slice(0, 10)}` : 'never synced',
      ]);
      return { data: upstreams, text: table(rows) || NONE };
    },
  }),
  defineCommand({
    name: 'upstream sync',
    args: '[name]',
    summary: 'Fetch git upstreams and check the others',
    example: 'squad upstream sync',
    writes: true,
    async run({ args: [name], open }) {
      const upstreams = await syncUpstreams(await open(), { name });
      warnOfProblems(upstreams);
      const lines = upstreams.map(
        (upstream) => `${upstream.name}: ${upstream.problem ? 'not synced' : 'synced'}`,
      );
      return {
        data: upstreams,
        text: lines.join('\n') || NONE,
        exitCode: upstreams.some(({ problem }) => problem) ? 1 : 0,
      };
    },
  }),
  defineCommand({
    name: 'upstream show',
    args: '[name]',
    summary: 'Print what the team inherits, with the source of each part',
    example: 'squad upstream show org',
    async run({ args: [name], open }) {
      const files = await showInherited(await open(), { name });
      const parts = files.map(({ source, key, text, overriddenBy }) => {
        const heading = styled('bold', `[${source}] ${key}`);
        return overriddenBy ? `${heading} (overridden by ${overriddenBy})` : `${heading}\n${text.trim()}`;
      });
      return { data: files, text: parts.join('\n\n') || 'Nothing is inherited.' };
    },
  }),
];
