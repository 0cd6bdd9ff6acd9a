export type ObjectId = string & { readonly brand: 'ObjectId' };
export type RefName = `refs/${string}`;
export type ObjectType = 'blob' | 'tree' | 'commit' | 'tag';

export interface GitObject {
  type: ObjectType;
  content: Buffer;
}

/** `undefined` stands for a ref that does not exist. */
export interface RefUpdate {
  name: RefName;
  before: ObjectId | undefined;
  after: ObjectId | undefined;
}

export interface Identity {
  name: string;
  email: string;
}

export interface ObjectReader {
  /** The length of an object id in bytes: 20 for SHA-1, 32 for SHA-256. */
  readonly idBytes: number;
  /** Throws if the object is missing. */
  readObject(id: ObjectId): Promise<GitObject>;
}

export interface ObjectStore extends ObjectReader {
  writeObject(type: ObjectType, content: Buffer): Promise<ObjectId>;
}

/** What the state engine needs from git. */
export interface Repository extends ObjectStore {
  resolveRef(name: RefName): Promise<ObjectId | undefined>;
  /** Atomic. Gives false, and changes nothing, if any ref is not at its `before`. */
  updateRefs(updates: readonly RefUpdate[]): Promise<boolean>;
  /** The best common ancestors; none for unrelated histories. */
  mergeBases(a: ObjectId, b: ObjectId): Promise<ObjectId[]>;
  identity(): Promise<Identity>;
}
