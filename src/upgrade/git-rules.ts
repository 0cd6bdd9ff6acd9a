import { existsSync } from 'node:fs';
import * as path from 'node:path';
import type { BackendName } from '../backends/backend-name.ts';
import { TreeSnapshot } from '../backends/tree-snapshot.ts';
import { findEntry, folderId } from '../git/tree.ts';
import { splitLines } from '../merge/lines.ts';
import { newlineOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { inRepository, stillIgnored } from '../transaction/still-ignored.ts';

const PRIVATE = [
  'sessions/',
  '.scratch/',
  '.cache/',
  'backend/',
  '_upstream_repos/',
  'import-archive/',
  'casting/*-archive-*/',
  // What a killed write leaves.
  '**/*.squad-tmp',
];
const LOGS = ['log/', 'orchestration-log/'];
/** For people without Squad. A clone with Squad overrides it with the entry-aware driver. */
const UNION_MERGED = [
  'decisions.md',
  'agents/*/history.md',
  'log/**',
  'orchestration-log/**',
  '*/audit-trail.md',
];
const UPSTREAM_BLOCK =
  /^# Squad: state owned by squad-state branch[^]*?^# \/Squad: state owned by squad-state branch.*\r?\n?/m;

/** Makes `.gitignore` and `.gitattributes` fit the ownership table. The user's lines keep their bytes. */
export async function planGitRules(draft: Draft, backend: BackendName): Promise<void> {
  if (draft.config().shareLogs === undefined && (await logsAreTracked(draft)))
    draft.updateConfig({ shareLogs: true });
  const shareLogs = draft.config().shareLogs === true;
  const paths = (keys: string[]): string[] => keys.map((key) => draft.pathOf(key));

  const ignoreFile = draft.files.read('.gitignore')?.toString('latin1');
  if (ignoreFile?.match(UPSTREAM_BLOCK))
    draft.files.write('.gitignore', Buffer.from(ignoreFile.replace(UPSTREAM_BLOCK, ''), 'latin1'));
  // Git overwrites and drops ignored files without a word, so memory is never ignored.
  const memory = ['decisions/inbox/', ...(shareLogs ? LOGS : [])];
  editRules(draft, '.gitignore', {
    add: paths(shareLogs ? PRIVATE : [...LOGS, ...PRIVATE]),
    remove: paths(memory),
  });
  if (backend === 'local')
    editRules(draft, '.gitattributes', {
      add: paths(UNION_MERGED).map((file) => `${file} merge=union`),
      remove: [],
    });
}

/** Whether the team commits its logs, and has not since told git to ignore new ones. */
async function logsAreTracked(draft: Draft): Promise<boolean> {
  const { git, dir, folderName } = draft.workspace;
  if (!git || !LOGS.some((folder) => existsSync(path.join(dir, folder)))) return false;
  const head = await TreeSnapshot.at(git, await git.resolve('HEAD'));
  const team = new TreeSnapshot(
    git,
    folderId(await findEntry(git, head.tree, inRepository(draft, folderName))),
  );
  const tracked = await Promise.all(LOGS.map((folder) => team.list(folder)));
  if (tracked.flat().every((name) => name === '.gitkeep')) return false;
  const newLogs = LOGS.map((folder) => `${folderName}/${folder}new.md`);
  return (await stillIgnored(draft, newLogs)).size === 0;
}

function editRules(draft: Draft, file: string, { add, remove }: { add: string[]; remove: string[] }): void {
  // Latin-1 maps bytes to characters one to one, so nothing that we do not touch changes.
  const text = draft.files.read(file)?.toString('latin1') ?? '';
  const bare = (rule: string): string =>
    rule
      .replace(/^\xef\xbb\xbf/, '')
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/^\/|\/$/g, '');
  const unwanted = new Set(remove.map(bare));
  const kept = splitLines(text).filter((line) => !unwanted.has(bare(line)));
  const present = new Set(kept.map(bare));
  const missing = add.filter((rule) => !present.has(bare(rule)));
  const newline = newlineOf(text);
  let result = kept.join('');
  if (missing.length > 0)
    result += (result === '' || result.endsWith('\n') ? '' : newline) + missing.join(newline) + newline;
  if (result !== text) draft.files.write(file, Buffer.from(result, 'latin1'));
}
