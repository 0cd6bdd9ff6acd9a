import { trackingRef } from '../backends/backend-name.ts';
import { usersTrackingRef } from '../backends/state-remotes.ts';
import type { ObjectId, RefName, Repository } from '../git/repository.ts';
import { contains } from './merge-base.ts';

/** The newest commit of `ref` that the remote is known to have had, by a sync or by the user's own push. */
export async function lastShared(
  repository: Repository,
  remote: string,
  ref: RefName,
): Promise<ObjectId | undefined> {
  const usersRef = usersTrackingRef(remote, ref);
  const tracked = await repository.resolveRef(trackingRef(remote, ref));
  const users = usersRef && (await repository.resolveRef(usersRef));
  const local = await repository.resolveRef(ref);
  if (!users || users === tracked || tracked === local) return tracked;
  const isNewer =
    (!tracked || (await contains(repository, users, tracked))) && (await contains(repository, local, users));
  return isNewer ? users : tracked;
}

/** Brings our tracking ref up to date with the user's pushes, so that a rewrite that drops them is noticed. */
export async function recordUsersPush(
  repository: Repository,
  remote: string,
  ref: RefName,
): Promise<ObjectId | undefined> {
  const name = trackingRef(remote, ref);
  const [before, after] = [await repository.resolveRef(name), await lastShared(repository, remote, ref)];
  if (before !== after) await repository.updateRefs([{ name, before, after }]);
  return after;
}
