import { stateRef } from '../backends/backend-name.ts';
import type { Key } from '../backends/key.ts';
import { placeOf } from '../backends/ownership.ts';
import type { Snapshot } from '../backends/snapshot.ts';
import type { RefName } from '../git/repository.ts';
import * as path from 'node:path';
import type { Draft } from './draft.ts';
import type { Home } from './plan.ts';

/** One of memory's homes in a draft, whether or not it is the authority. */
export interface OpenHome {
  snapshot: Snapshot;
  set(key: Key, content: Buffer | undefined): void;
}

export function refOf({ backend, slug }: Pick<Home, 'backend' | 'slug'>): RefName | undefined {
  return backend === 'local' ? undefined : stateRef(backend, slug);
}

/** No ref means the plain files of the work tree. */
export async function openHome(draft: Draft, ref: RefName | undefined): Promise<OpenHome> {
  if (ref) {
    const store = await draft.store(ref);
    return { snapshot: store, set: (key, content) => store.set(key, content) };
  }
  return {
    snapshot: draft.files.view(path.join(draft.workspace.root, draft.folderName)),
    set: (key, content) =>
      content ? draft.files.write(draft.pathOf(key), content) : draft.files.remove(draft.pathOf(key)),
  };
}

/** Everything in `snapshot` that belongs in a backend. */
export async function readMemory(snapshot: Snapshot, shareLogs: boolean): Promise<Map<Key, Buffer>> {
  const keys = (await snapshot.files())
    .map(({ key }) => key)
    .filter((key) => placeOf(key, shareLogs) === 'backend');
  return new Map(await Promise.all(keys.map(async (key) => [key, (await snapshot.readKey(key))!] as const)));
}
