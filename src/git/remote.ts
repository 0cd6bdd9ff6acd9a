import type { ObjectId, RefName } from './repository.ts';

/** What a sync needs from another repository. Both methods throw if it cannot be reached. */
export interface Remote {
  readonly name: string;
  /** The remote's state and notes refs as they are now, with their objects copied here. */
  fetch(): Promise<Map<RefName, ObjectId>>;
  /** Creates or fast-forwards refs, each on its own. Gives those that were rejected, with the reason. */
  push(tips: ReadonlyMap<RefName, ObjectId>): Promise<Map<RefName, string>>;
}
