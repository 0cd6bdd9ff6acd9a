import { UsageError } from '../../errors.ts';
import {
  appendState,
  deleteState,
  editState,
  listState,
  readState,
  writeState,
} from '../../memory/state-keys.ts';
import { ALLOW_SECRET, defineCommand, type Command } from '../command.ts';
import { readStdin } from '../read-stdin.ts';

const WRITE_OPTIONS = { agent: { value: 'NAME', help: 'Who makes the change' }, ...ALLOW_SECRET } as const;
const AT = {
  at: { value: 'REV|DATE', help: 'An id from "squad log", any git revision, or a date' },
} as const;

// Agents run the other commands all day, so those do not load this.
const pastState = () => import('../../memory/history/past-state.ts');

function storeCommand(verb: string, done: string, store: typeof writeState, summary: string): Command {
  return defineCommand({
    name: `state ${verb}`,
    args: '<key>',
    summary,
    example: `echo "- Prefer small commits." | squad state ${verb} agents/scribe/history.md`,
    options: WRITE_OPTIONS,
    writes: true,
    async run({ args: [key = ''], options, open }) {
      const [workspace, content] = await Promise.all([open(), readStdin()]);
      await store(workspace, { key, content, agent: options.agent, allowSecret: options['allow-secret'] });
      return { data: { key, bytes: content.length }, text: `State ${done}: ${key}` };
    },
  });
}

export default [
  defineCommand({
    name: 'state read',
    args: '<key>',
    summary: 'Print the content of a key',
    example: 'squad state read decisions.md',
    options: AT,
    async run({ args: [key = ''], options: { at }, open }) {
      const workspace = await open();
      const content = await (at === undefined
        ? readState(workspace, { key })
        : (await pastState()).readStateAt(workspace, { key, at }));
      return { data: { key, content: content.toString() }, text: content };
    },
  }),
  defineCommand({
    name: 'state restore',
    args: '<key>',
    summary: 'Give a key the content that it had at a revision or date, as a new change',
    example: 'squad state restore decisions.md --at yesterday',
    options: { ...AT, ...WRITE_OPTIONS },
    writes: true,
    async run({ args: [key = ''], options: { at, agent, 'allow-secret': allowSecret }, open }) {
      if (at === undefined)
        throw new UsageError(`Say which version with --at. "squad log ${key}" lists them.`);
      const changed = await (await pastState()).restoreState(await open(), { key, at, agent, allowSecret });
      return {
        data: { key, at, changed },
        text: changed ? `State restored: ${key} as of ${at}` : `${key} is already as it was at ${at}.`,
      };
    },
  }),
  storeCommand('write', 'written', writeState, 'Replace the content of a key with standard input'),
  storeCommand('append', 'appended', appendState, 'Add standard input to the end of a key'),
  defineCommand({
    name: 'state delete',
    args: '<key>',
    summary: 'Delete a key',
    example: 'squad state delete identity/now.md',
    options: { agent: WRITE_OPTIONS.agent },
    writes: true,
    async run({ args: [key = ''], options, open }) {
      const existed = await deleteState(await open(), { key, agent: options.agent });
      return {
        data: { key, existed },
        text: existed ? `State deleted: ${key}` : `There is no ${key}; nothing was deleted.`,
      };
    },
  }),
  defineCommand({
    name: 'state list',
    args: '[dir]',
    summary: 'List the keys in a folder',
    example: 'squad state list agents',
    async run({ args: [dir], open }) {
      const names = await listState(await open(), { dir });
      return { data: names, text: names.join('\n') };
    },
  }),
  defineCommand({
    name: 'state edit',
    args: '<key>',
    summary: 'Edit a key in $EDITOR, merged with whatever is written meanwhile',
    example: 'squad state edit decisions.md',
    options: WRITE_OPTIONS,
    writes: true,
    async run({ args: [key = ''], options, open }) {
      const { editInEditor } = await import('../edit-in-editor.ts');
      const workspace = await open();
      const base = await workspace.state.read(key);
      return editInEditor(key, base ?? Buffer.alloc(0), async (content) => {
        if (content.equals(base ?? Buffer.alloc(0)))
          return { data: { key, conflicts: [] }, text: `${key} is unchanged.` };
        const conflicts = await editState(workspace, {
          key,
          base,
          content,
          agent: options.agent,
          allowSecret: options['allow-secret'],
        });
        const notes = conflicts.map(
          (title) => `\nSomeone else edited "${title}" too; both versions are kept.`,
        );
        return { data: { key, conflicts }, text: `State written: ${key}${notes.join('')}` };
      });
    },
  }),
];
