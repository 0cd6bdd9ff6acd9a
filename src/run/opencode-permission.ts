import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod/mini';
import { ProcessError } from '../errors.ts';
import { parseJson } from '../text.ts';
import { Child } from './process/child.ts';

const WAIT_MS = 120_000;
const ACTING_TOOLS = ['edit', 'bash', 'webfetch'];

const byPattern = z.union([z.string(), z.record(z.string(), z.string())]);
const permission = z.record(z.string(), byPattern);
const resolvedConfig = z.object({ permission: z._default(permission, {}) });

type Permission = z.infer<typeof permission>;

/** The `permission` that OpenCode has put together from all of the user's config files. */
export async function readPermission(program: string, cwd: string, signal: AbortSignal): Promise<Permission> {
  // OpenCode cuts its output short on a pipe. The config can hold keys, so the file loses its name at once.
  const file = path.join(tmpdir(), `squad-${randomUUID()}`);
  const [writing, reading] = [fs.openSync(file, 'wx', 0o600), fs.openSync(file, 'r')];
  fs.rmSync(file);
  try {
    const child = new Child({ program, args: ['debug', 'config', '--pure'] }, cwd, writing);
    child.process.stdin.end();
    if ((await child.endedOrStopped(signal, WAIT_MS)) !== 0)
      throw new ProcessError(`"opencode debug config" failed: ${child.errors.trim() || 'it was stopped'}`);
    return parseJson('The output of "opencode debug config"', fs.readFileSync(reading), resolvedConfig)
      .permission;
  } finally {
    for (const descriptor of [writing, reading]) fs.closeSync(descriptor);
  }
}

/** Rules to merge over the user's, so that OpenCode asks before it acts and still denies what they deny. */
export function askingPermission(own: Permission): Permission {
  const asking: Permission = {};
  for (const tool of ACTING_TOOLS) {
    const rules = new Map([['*', 'ask']]);
    for (const [name, value] of Object.entries(own)) {
      if (!name || !picomatch.isMatch(tool, name)) continue;
      for (const [pattern, action] of Object.entries(typeof value === 'string' ? { '*': value } : value)) {
        rules.delete(pattern);
        rules.set(pattern, action === 'deny' ? 'deny' : 'ask');
      }
    }
    asking[tool] = 'ask';
    // The last rule that matches wins, and a merged key keeps its old place. A wildcard is a new key, so it comes last.
    asking[`${tool.slice(0, -1)}?`] = Object.fromEntries(rules);
  }
  return asking;
}
