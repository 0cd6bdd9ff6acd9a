import { splitLines, trimLineEnd } from '../merge/lines.ts';

export const HOOK_NAMES = [
  'pre-commit',
  'post-commit',
  'pre-push',
  'post-merge',
  'post-checkout',
  'post-rewrite',
] as const;
export type HookName = (typeof HOOK_NAMES)[number];

const OPENING = '# >>> squad: "squad hooks uninstall" removes this section';
const CLOSING = '# <<< squad';
const UPSTREAM_OPENING = '# --- squad-sync-hook ---';
const OUR_HEADER = '#!/bin/sh\n# Created by Squad.\n';

/** The same in every clone, so that it can be committed. Without Squad it does nothing. */
function sectionFor(name: HookName): string {
  const call = `sh "$squad_hook" ${name} "$@"`;
  const body =
    name === 'pre-push'
      ? [
          'squad_input=$(cat)',
          `printf '%s\\n' "$squad_input" | ${call} || [ $? != 3 ] || exit 1`,
          // The rest of the hook gets the input that git gave.
          'if [ -z "$squad_input" ]; then exec </dev/null; else exec <<SQUAD_INPUT\n$squad_input\nSQUAD_INPUT\n  fi',
        ]
      : [`${call} </dev/null || ${name === 'pre-commit' ? 'exit' : 'true'}`];
  return [
    OPENING,
    'if [ -d .git ]; then squad_hook=.git; else squad_hook=$(git rev-parse --git-common-dir); fi',
    'squad_hook=$squad_hook/squad/shims/hook.sh',
    'if [ -f "$squad_hook" ]; then',
    ...body.map((line) => `  ${line}`),
    'fi',
    `${CLOSING}\n`,
  ].join('\n');
}

/** Git runs a file without `#!` with sh. */
export function isShellScript(text: string): boolean {
  if (text.includes('\0') || text.startsWith('\xEF\xBB\xBF')) return false;
  if (!text.startsWith('#!')) return true;
  const words = text.slice(2, Math.max(text.indexOf('\n'), 0)).split(/[\s/]+/);
  return words.some((word) => ['sh', 'bash', 'dash', 'ksh', 'zsh', 'ash'].includes(word));
}

/** Ours goes first, because the rest may end in `exit` or `exec`. */
export function withSection(text: string | undefined, name: HookName): string {
  const theirs = withoutSections(text) ?? OUR_HEADER;
  const at = theirs.startsWith(OUR_HEADER)
    ? OUR_HEADER.length
    : theirs.startsWith('#!')
      ? theirs.indexOf('\n') + 1
      : 0;
  return theirs.slice(0, at) + sectionFor(name) + theirs.slice(at);
}

export function hasSection(text: string | undefined, name: HookName): boolean {
  return text?.replaceAll('\r\n', '\n').includes(sectionFor(name)) ?? false;
}

export function hasUpstreamSection(text: string | undefined): boolean {
  return text?.includes(UPSTREAM_OPENING) ?? false;
}

/** The hook as it was before either Squad added to it; undefined if one of them created it. */
export function withoutSections(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const kept: string[] = [];
  let open: { closer: string; at: number } | undefined;
  for (const line of splitLines(text)) {
    const bare = trimLineEnd(line);
    if (bare === OPENING) open = { closer: CLOSING, at: kept.length };
    // Upstream puts a blank line before a section that it appends, and has no end marker.
    if (bare === UPSTREAM_OPENING)
      open = { closer: 'fi', at: kept.length - Number(trimLineEnd(kept.at(-1) ?? '.') === '') };
    kept.push(line);
    if (bare === open?.closer) [kept.length, open] = [open.at, undefined];
  }
  const rest = kept.join('');
  const created =
    rest.replaceAll('\r\n', '\n') === OUR_HEADER || (hasUpstreamSection(text) && rest.trim() === '#!/bin/sh');
  return created ? undefined : rest;
}
