import { UsageError } from '../errors.ts';
import type { Host } from './host.ts';
import { antigravity } from './hosts/antigravity.ts';
import { claude } from './hosts/claude.ts';
import { codex } from './hosts/codex.ts';
import { copilot } from './hosts/copilot.ts';
import { cursor } from './hosts/cursor.ts';
import { kiro } from './hosts/kiro.ts';
import { opencode } from './hosts/opencode.ts';

export type { Host } from './host.ts';

export const HOSTS: readonly Host[] = [copilot, claude, kiro, opencode, cursor, codex, antigravity];

export function findHost(id: string): Host | undefined {
  return HOSTS.find((host) => host.id === id.trim().toLowerCase());
}

/** The hosts that a person named: in any letter case, with commas, or as `all`. */
export function parseHosts(names: readonly string[]): Host[] {
  const hosts = names.flatMap((list) => {
    const ids = list.split(',').filter((id) => id.trim());
    return (ids.length > 0 ? ids : [list]).flatMap((id) => {
      const found = id.trim().toLowerCase() === 'all' ? HOSTS : findHost(id);
      if (found) return found;
      const known = HOSTS.map((host) => host.id).join(', ');
      throw new UsageError(`There is no client "${id.trim()}". Use all, or any of: ${known}.`);
    });
  });
  return [...new Set(hosts)];
}
