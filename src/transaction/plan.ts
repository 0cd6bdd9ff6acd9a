import type { BackendName } from '../backends/backend-name.ts';
import type { Key } from '../backends/key.ts';
import type { RefName, RefUpdate } from '../git/repository.ts';

/** `undefined` stands for "does not exist". */
export interface Edit<Value = Buffer> {
  before: Value | undefined;
  after: Value | undefined;
}

export interface FileEdit extends Edit {
  /** Relative to the folder that holds the team, with forward slashes. */
  path: string;
  mode?: Edit<number>;
  /** Set where the file is memory, which is merged by entry if it has changed meanwhile. */
  key?: Key;
}

export interface StateEdit extends Edit {
  /** Undefined for a backend that the user supplied. */
  ref: RefName | undefined;
  key: Key;
}

export interface GitConfigEdit extends Edit<string> {
  key: string;
}

/** A change to the user's branch and index. The contents are git's, which can differ from the work tree's. */
export interface CommitEdit {
  message: string;
  signed: boolean;
  head: FileEdit[];
  index: FileEdit[];
}

/** Where memory is kept. */
export interface Home {
  backend: BackendName;
  slug: string | undefined;
  shareLogs: boolean;
}

/** Everything that a command changes, as plain data. */
export interface Plan {
  message: string;
  agent?: string;
  refs: RefUpdate[];
  state: StateEdit[];
  gitConfig: GitConfigEdit[];
  files: FileEdit[];
  commit?: CommitEdit;
  /** Set where memory changes its home, so that an undo can carry later entries back. */
  move?: { from: Home; to: Home };
}

export function isEmpty(plan: Plan): boolean {
  return touchesOnlyMemory(plan) && plan.state.length === 0 && plan.files.length === 0;
}

export function touchesOnlyMemory({ refs, gitConfig, files, commit, move }: Plan): boolean {
  return refs.length === 0 && gitConfig.length === 0 && !commit && !move && files.every((file) => file.key);
}

/** Whether one ref update or one rename applies the whole plan. */
export function isAtomic(plan: Plan): boolean {
  return touchesOnlyMemory(plan) && new Set(plan.state.map(({ ref }) => ref)).size + plan.files.length <= 1;
}

function reversed<T extends Edit<unknown>>(edit: T): T {
  return { ...edit, before: edit.after, after: edit.before };
}

function reversedFile(edit: FileEdit): FileEdit {
  return { ...reversed(edit), mode: edit.mode && reversed(edit.mode) };
}

export function reversedPlan({ refs, state, gitConfig, files, commit, move, ...rest }: Plan): Plan {
  return {
    message: `Undo: ${rest.message}`,
    refs: refs.map(reversed).reverse(),
    state: state.map(reversed),
    gitConfig: gitConfig.map(reversed),
    files: files.map(reversedFile),
    commit: commit && {
      ...commit,
      message: `Undo: ${commit.message.split('\n')[0]}`,
      head: commit.head.map(reversedFile),
      index: commit.index.map(reversedFile),
    },
    move: move && { from: move.to, to: move.from },
  };
}
