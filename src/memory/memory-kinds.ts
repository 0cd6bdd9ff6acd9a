import { classOf } from '../backends/ownership.ts';

export const DECISIONS = 'decisions.md';
export const DIRECTIVES = 'directives.md';
export const INBOX = 'decisions/inbox';
/** Policies that nobody has approved yet. They can be found, and bind no one. */
export const POLICY_INBOX = 'memory/policy-inbox';

export type MemoryKind = 'decision' | 'rule' | 'history' | 'knowledge' | 'skill' | 'log' | 'transcript';

/** The first match wins. Logs come first, because a large team is mostly logs. */
const KINDS: readonly { kind: MemoryKind | undefined; pattern: RegExp }[] = [
  { kind: 'log', pattern: /^(?:log\/|orchestration-log\/|history-archive\/|[^/]+\/audit-trail\.md$)/i },
  { kind: 'transcript', pattern: /^sessions\//i },
  {
    kind: undefined,
    pattern: /^(?:lockouts|waiting|conflicts)\/|^memory\/(?:[^/]+\.jsonl?$|tombstones\/)|\/charter\.md$/i,
  },
  { kind: 'rule', pattern: /^directives\.md$/i },
  { kind: 'decision', pattern: /^(?:decisions|directives)(?:\.md$|\/|-[^/]*$)/i },
  { kind: 'history', pattern: /^agents\//i },
];

/** What a key holds, or undefined if search passes over it. Skills are found by their folders instead. */
export function kindOfKey(key: string): MemoryKind | undefined {
  if (!key.endsWith('.md') && !/\.(?:md|markdown|txt|jsonl?)$/i.test(key)) return undefined;
  const match = KINDS.find(({ pattern }) => pattern.test(key));
  if (match) return match.kind;
  return classOf(key) === 'memory' ? 'knowledge' : undefined;
}

export function isLogKind(kind: MemoryKind | undefined): boolean {
  return kind === 'log' || kind === 'transcript';
}

/** The agent whose folder holds `key`, retired or not, or whose work an orchestration log records. */
export function agentOfKey(key: string): string | undefined {
  const inFolder = /^agents\/(?:(?:_alumni|\.archived)\/)?([^/]+)\//i.exec(key)?.[1];
  return inFolder ?? /^orchestration-log\/[\dTZ:.-]+-([^/]+)\.md$/.exec(key)?.[1];
}

/** An agent's history file, as opposed to its archives. */
export function isHistoryKey(key: string): boolean {
  return /^agents\/[^/]+\/history\.md$/i.test(key);
}

/** What an agent keeps at the top of its history about the project, whatever its age. */
export function isCoreContext(groupTitle: string): boolean {
  return /^(?:(?:core|project) context|project learnings|standing )/i.test(groupTitle);
}

export function isInboxKey(key: string): boolean {
  return /^decisions\/inbox\/(?:.+\/)?[^./][^/]*\.(?:md|markdown|txt)$/i.test(key);
}
