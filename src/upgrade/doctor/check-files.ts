import * as fs from 'node:fs';
import * as path from 'node:path';
import { COPILOT_COORDINATOR } from '../../clients/configured-hosts.ts';
import { isBulkFolder } from '../../backends/ownership.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { configuredMcpServers, hostsOf } from '../../clients/mcp-servers.ts';
import { hasCode } from '../../errors.ts';
import { findProgram } from '../../find-program.ts';
import { plainText, some } from '../../text.ts';
import { VERSION } from '../../version.ts';
import { planGitRules } from '../git-rules.ts';
import { readInstalled } from '../install-record.ts';
import { currentBackend } from '../install.ts';
import { advice, error, RUN_FIX, RUN_UPGRADE, trialDraft, type Problem } from './finding.ts';

export async function* checkConfig({ config, link, folderName }: Workspace): AsyncIterable<Problem> {
  if (folderName === '.ai-team')
    yield advice(
      'The team is in .ai-team/, which is deprecated.',
      'Run "squad upgrade --migrate-directory".',
    );
  if (link.kind === 'stale')
    yield advice(`config.json has an obsolete "teamRoot": ${config.teamRoot}`, RUN_FIX, 'team-root');
  if (config.stateLocation === 'external')
    yield error("The team's state is outside the repository, where upstream Squad put it.", RUN_UPGRADE);
}

export async function* checkStructure(workspace: Workspace): AsyncIterable<Problem> {
  const draft = await trialDraft(workspace);
  if (!(await draft.state.exists('team.md')))
    yield error(
      `${draft.pathOf('team.md')} is missing.`,
      'Restore it from version control, or run "squad init".',
    );
  if (!(await draft.state.exists('routing.md')))
    yield advice(
      `${draft.pathOf('routing.md')} is missing, so work goes to the Lead.`,
      'Add rules with "squad routing add".',
    );
  for (const key of ['team.md', 'routing.md', 'ceremonies.md', 'decisions.md']) {
    const text = plainText(await draft.state.read(key));
    if (/^<{7} /m.test(text) && /^>{7} /m.test(text))
      yield error(
        `${key} holds the markers of a merge conflict.`,
        `Settle it with "squad state edit ${key}".`,
      );
  }
  await planGitRules(draft, currentBackend(draft));
  const stale = draft.files
    .changes()
    .map((edit) => edit.path)
    .filter((file) => file.startsWith('.git'));
  if (stale.length > 0)
    yield advice(`Squad's rules are missing or out of date in ${some(stale)}.`, RUN_FIX, 'git-rules');
}

export async function* checkPermissions({ dir, folderName }: Workspace): AsyncIterable<Problem> {
  const [locked, links]: [string[], string[]] = [[], []];
  const visit = (key: string, isFolder: boolean): void => {
    try {
      // A file is replaced by a rename, so it is the folder that must be writable.
      fs.accessSync(
        `${dir}/${key}`,
        fs.constants.R_OK | (isFolder ? fs.constants.W_OK | fs.constants.X_OK : 0),
      );
    } catch (cause) {
      if (!hasCode(cause, 'ENOENT')) locked.push(path.posix.join(folderName, key));
      return;
    }
    if (!isFolder || isBulkFolder(key)) return;
    for (const child of fs.readdirSync(path.join(dir, key), { withFileTypes: true })) {
      const childKey = key ? `${key}/${child.name}` : child.name;
      if (child.isSymbolicLink()) links.push(`${folderName}/${childKey}`);
      else visit(childKey, child.isDirectory());
    }
  };
  visit('', true);
  if (locked.length > 0)
    yield error(
      `Squad cannot read or write ${some(locked)}.`,
      `Give yourself access, as with "chmod -R u+rwX ${folderName}".`,
    );
  if (links.length > 0)
    yield advice(`Squad does not follow symbolic links: ${some(links)}.`, 'Replace each with the real file.');
}

export async function* checkInstall(workspace: Workspace): AsyncIterable<Problem> {
  const draft = await trialDraft(workspace);
  const { version, byUpstream, record } = readInstalled(draft);
  // Until the first upgrade, the coordinator and the MCP entries are not ours to judge.
  if (byUpstream || !record) {
    yield advice(
      byUpstream
        ? `The coordinator is upstream Squad's (v${version}).`
        : "Squad's own files are not installed.",
      RUN_UPGRADE,
    );
    return;
  }
  if (version !== VERSION)
    yield advice(`Squad's own files are from v${version}, and this is v${VERSION}.`, RUN_UPGRADE);
  if (hostsOf(workspace).some(({ id }) => id === 'copilot') && !draft.files.exists(COPILOT_COORDINATOR))
    yield error(`${COPILOT_COORDINATOR} is missing.`, RUN_FIX, 'clients');

  const servers = await configuredMcpServers(workspace);
  for (const problem of new Set(servers.map((server) => server.problem)))
    if (problem) yield error(problem, RUN_FIX, 'clients');
  if (servers.some(({ command }) => command === 'squad') && !findProgram('squad'))
    yield advice(
      'The MCP entries start "squad", which is not on the PATH here.',
      'Add the folder that holds "squad" to the PATH of your agent host.',
    );
}
