/** The most recent output, for a viewer who joins late. It holds at most twice `limit` characters. */
export class ReplayBuffer {
  private readonly limit: number;
  private kept = '';

  constructor(limit: number) {
    this.limit = limit;
  }

  get text(): string {
    return this.kept;
  }

  add(output: string): void {
    this.kept += output;
    if (this.kept.length <= 2 * this.limit) return;
    const recent = this.kept.slice(-this.limit);
    // Starting at a line or an escape sequence avoids showing half of one.
    this.kept = recent.slice(Math.max(recent.search(/[\n\x1b]/), 0));
  }
}
