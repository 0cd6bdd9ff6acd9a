/** Keeps what was used recently, within a total size. Two generations stand in for a list, and cost nothing to load. */
export class RecentCache<Key, Value> {
  private readonly maxSize: number;
  private readonly sizeOf: (value: Value) => number;
  private recent = new Map<Key, Value>();
  private older = new Map<Key, Value>();
  private recentSize = 0;

  constructor(maxSize: number, sizeOf: (value: Value) => number) {
    this.maxSize = maxSize;
    this.sizeOf = sizeOf;
  }

  get(key: Key): Value | undefined {
    const value = this.recent.get(key) ?? this.older.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: Key, value: Value): void {
    const size = this.sizeOf(value);
    if (this.recent.has(key) || size > this.maxSize / 2) return;
    if (this.recentSize + size > this.maxSize / 2)
      [this.older, this.recent, this.recentSize] = [this.recent, new Map(), 0];
    this.recent.set(key, value);
    this.recentSize += size;
  }
}
