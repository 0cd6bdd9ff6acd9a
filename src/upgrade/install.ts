import { COPILOT_COORDINATOR } from '../clients/configured-hosts.ts';
import { ownedFiles } from '../clients/owned-files.ts';
import { planClients } from '../clients/plan-clients.ts';
import { parseBackendName, type BackendName } from '../backends/backend-name.ts';
import type { Draft } from '../transaction/draft.ts';
import { planCopilotInstructions } from './copilot-instructions.ts';
import { planGitRules } from './git-rules.ts';
import { planInstallRecord, readInstalled } from './install-record.ts';
import { comparable, planRefresh, type FileChange } from './refresh-file.ts';
import { withEmptyCapabilities } from './stamps.ts';

export interface InstallOptions {
  /** Hosts to add to the configured ones. */
  clients?: string[];
  /** True also brings back deleted workflows. Left out, the last choice holds. */
  workflows?: boolean;
  /** Edited files are backed up and replaced, not merged. */
  force?: boolean;
}

export interface Install {
  /** The version that was installed before, if any. */
  from: string | undefined;
  fromUpstream: boolean;
  files: FileChange[];
  /** Workflows that Squad did not write, at paths where it would put its own. */
  foreignWorkflows: string[];
}

/** The record can be edited by anyone, so it cannot have any other file removed. */
const REMOVABLE =
  /^(\.github\/skills|\.(squad|ai-team)\/templates)\/(?!.*\.\.)|^\.github\/workflows\/[\w-]*squad[\w-]*\.yml$/;

function isWorkflow(path: string): boolean {
  return path.startsWith('.github/workflows/');
}

export function currentBackend({ authority }: Draft): BackendName {
  return parseBackendName(authority.backend.name) ?? 'local';
}

/** Writes or refreshes everything that Squad owns, and records it. */
export async function planInstall(draft: Draft, options: InstallOptions = {}): Promise<Install> {
  const install = await planHostFiles(draft, options);
  await planGitRules(draft, currentBackend(draft));
  return install;
}

/** `planInstall` without the git rules, which depend on the backend that the plan ends on. */
export async function planHostFiles(draft: Draft, options: InstallOptions): Promise<Install> {
  const install = await planOwnedFiles(draft, options);
  await planClients(draft, { add: options.clients, force: options.force });
  await planCopilotInstructions(draft, options.force);
  // A host that was just added can bring owned files of its own.
  if (options.clients?.length) install.files.push(...(await planOwnedFiles(draft, options)).files);
  return install;
}

async function planOwnedFiles(draft: Draft, { force = false, ...options }: InstallOptions): Promise<Install> {
  const { version, byUpstream, record } = readInstalled(draft);
  const workflows = options.workflows ?? record?.workflows ?? false;
  const recorded = new Map(record?.files);
  const install: Install = { from: version, fromUpstream: byUpstream, files: [], foreignWorkflows: [] };
  const shipped = await ownedFiles(draft, { workflows });

  for (const { path, content: template } of shipped) {
    const exists = draft.files.exists(path);
    if (isWorkflow(path) && exists && !recorded.has(path) && !force) {
      if (comparable(draft.files.read(path)!) !== comparable(template)) {
        install.foreignWorkflows.push(path);
        continue;
      }
    }
    if (isWorkflow(path) && !exists && recorded.has(path) && !options.workflows) continue;
    // What an upstream release wrote over our files is no edit of them.
    const refreshed = planRefresh(draft, path, {
      template,
      base: recorded.get(path),
      discardEdits: force || byUpstream,
    });
    if (refreshed) install.files.push(refreshed);
    recorded.set(path, path === COPILOT_COORDINATOR ? withEmptyCapabilities(template) : template);
  }

  // Workflows that are no longer refreshed stay, with the script that they call.
  const stillShipped = workflows || !record ? shipped : await ownedFiles(draft, { workflows: true });
  for (const [path, base] of recorded) {
    if (stillShipped.some((file) => file.path === path)) continue;
    recorded.delete(path);
    const present = REMOVABLE.test(path) && draft.files.read(path);
    if (!present || comparable(present) !== comparable(base)) continue;
    draft.files.remove(path);
    install.files.push({ path, action: 'removed' });
  }
  planInstallRecord(draft, { workflows, files: recorded });
  return install;
}
