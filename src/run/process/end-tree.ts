import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from '../../errors.ts';

const GRACE_MS = 2000;

interface ProcessRow {
  parent: number;
  pid: number;
  group: number;
}

/**
 * Ends the process group that `leader` started, and every group that descends from it: agents run their
 * tools in groups of their own. Only a daemon that has already left both its group and its parent escapes.
 */
export async function endTree(leader: number): Promise<void> {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { windowsHide: true });
    return;
  }
  const groups = new Set([leader]);
  const deadline = Date.now() + GRACE_MS;
  if (!addDescendants(groups)) return;
  signalAll(groups, 'SIGTERM');
  do await sleep(50);
  while (addDescendants(groups) && Date.now() < deadline);
  signalAll(groups, 'SIGKILL');
}

/** Gives whether any process of the groups is alive. */
function addDescendants(groups: Set<number>): boolean {
  const rows = livingProcesses();
  const members = new Set<number>();
  for (let known = -1; known !== members.size;) {
    known = members.size;
    for (const { pid, parent, group } of rows) {
      if (!groups.has(group) && !members.has(parent)) continue;
      members.add(pid);
      groups.add(group);
    }
  }
  return members.size > 0;
}

function signalAll(groups: Set<number>, signal: NodeJS.Signals): void {
  for (const group of groups) {
    try {
      if (group > 1) process.kill(-group, signal);
    } catch (error) {
      if (!hasCode(error, 'ESRCH', 'EPERM')) throw error;
    }
  }
}

function livingProcesses(): ProcessRow[] {
  // Small Linux images have no `ps`.
  const lines =
    process.platform === 'linux'
      ? fs.readdirSync('/proc').flatMap(statusLine)
      : execFileSync('ps', ['-A', '-o', 'pid=,state=,ppid=,pgid='], { encoding: 'utf8' }).trim().split('\n');
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, state]) => !state?.startsWith('Z'))
    .map(([pid, , parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
}

function statusLine(name: string): string[] {
  if (!/^\d+$/.test(name)) return [];
  try {
    const stat = fs.readFileSync(`/proc/${name}/stat`, 'utf8');
    return [name + stat.slice(stat.lastIndexOf(')') + 1)];
  } catch {
    // It ended meanwhile.
    return [];
  }
}
