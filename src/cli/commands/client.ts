import { findHost } from '../../clients/hosts.ts';
import {
  addClients,
  listClients,
  removeClients,
  syncClients,
  type ClientChange,
} from '../../upgrade/manage-clients.ts';
import { defineCommand, type Report } from '../command.ts';
import { table } from '../output.ts';

const FORCE = { force: { help: 'Replace generated files that were edited, after saving a copy' } } as const;

function report(result: ClientChange, ifUnchanged: string, nextSteps: string[] = []): Report {
  const changes = table(result.files.map(({ action, path }) => [action, path]));
  return { data: result, text: [changes || ifUnchanged, ...nextSteps].join('\n') };
}

export default [
  defineCommand({
    name: 'client list',
    summary: 'List the agent hosts, and which of them are set up here',
    example: 'squad client list',
    async run({ open }) {
      const clients = await listClients(await open());
      const rows = clients.map(({ id, title, configured, start, problems }) => [
        id,
        title,
        !configured ? 'not set up' : problems.length > 0 ? 'needs "squad client sync"' : 'set up',
        configured ? problems.join(' ') || start : '',
      ]);
      return { data: clients, text: table(rows) };
    },
  }),
  defineCommand({
    name: 'client add',
    args: '<names...>',
    summary: 'Give agent hosts the coordinator, the members and the MCP server',
    example: 'squad client add claude codex',
    options: FORCE,
    writes: true,
    async run({ args, options, open }) {
      const result = await addClients(await open(), { clients: args, force: options.force });
      const starts = result.clients
        .map((id) => findHost(id)!)
        .map(({ title, start }) => `${title}: ${start}`);
      return report(result, 'Already set up.', ['', ...starts]);
    },
  }),
  defineCommand({
    name: 'client remove',
    args: '<names...>',
    summary: "Remove agent hosts' generated files, and restore the files shared with them",
    example: 'squad client remove codex',
    writes: true,
    async run({ args, open }) {
      return report(await removeClients(await open(), { clients: args }), 'There was nothing to remove.');
    },
  }),
  defineCommand({
    name: 'client sync',
    summary: "Bring the hosts' files up to date with the roster",
    example: 'squad client sync',
    options: FORCE,
    writes: true,
    async run({ options, open }) {
      return report(await syncClients(await open(), { force: options.force }), 'Nothing to change.');
    },
  }),
];
