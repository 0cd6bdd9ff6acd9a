import { createTwoFilesPatch } from 'diff';
import { isUtf8 } from 'node:buffer';
import { redactCredentials } from '../git/run-git.ts';
import { plural } from '../text.ts';
import type { Edit, Plan } from './plan.ts';

/** Past this many changed lines a diff takes quadratic time and nobody reads it. */
const MAX_DIFF_LINES = 2000;

/** A plan as a unified diff. Content that only moves is named, not repeated. */
export function describePlan(plan: Plan): string {
  const edits = [
    ...plan.state.map((edit) => ({ ...edit, name: `${edit.ref ?? 'backend'}:${edit.key}` })),
    ...plan.files.map((edit) => ({ ...edit, name: edit.path })),
  ];
  const removed = new Map<string, string[]>();
  for (const { name, before, after } of edits) {
    if (before && !after) removed.getOrInsert(before.toString('latin1'), []).push(name);
  }
  const movedFrom = new Map<string, string>();
  for (const { name, before, after } of edits) {
    const source = after && !before ? removed.get(after.toString('latin1'))?.shift() : undefined;
    if (source) movedFrom.set(name, source);
  }
  const sources = new Set(movedFrom.values());
  const { commit } = plan;
  return [
    ...plan.refs.map(({ name, after }) => (after ? `set ${name} to ${after}` : `delete ${name}`)),
    ...plan.gitConfig.map(
      ({ key, after }) =>
        `git config ${after === undefined ? `--unset ${key}` : `${key} ${redactCredentials(after)}`}`,
    ),
    ...Array.from(movedFrom, ([to, from]) => `move ${from} -> ${to}`),
    ...edits
      .filter(({ name }) => !movedFrom.has(name) && !sources.has(name))
      .map((edit) => diffOf(edit.name, edit)),
    ...(commit
      ? [
          commit.head.length > 0
            ? `commit ${plural(commit.head.length, 'file')}: ${commit.message.split('\n')[0]}`
            : `stage ${plural(commit.index.length, 'file')}`,
        ]
      : []),
  ].join('\n');
}

function diffOf(name: string, { before, after }: Edit): string {
  const summary = `${!before ? 'create' : after ? 'change' : 'delete'} ${name} (${before?.length ?? 0} -> ${after?.length ?? 0} bytes)`;
  if ([before, after].some((content) => content && (content.includes(0) || !isUtf8(content)))) return summary;
  const [from, to] = [before ? name : '/dev/null', after ? name : '/dev/null'];
  const patch = createTwoFilesPatch(from, to, `${before ?? ''}`, `${after ?? ''}`, undefined, undefined, {
    context: 2,
    maxEditLength: MAX_DIFF_LINES,
  });
  return patch?.includes('\n@@') ? patch.slice(patch.indexOf('--- ')).trimEnd() : summary;
}
