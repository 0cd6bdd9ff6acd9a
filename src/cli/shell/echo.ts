import { Writable } from 'node:stream';

/** The terminal as readline sees it. While it is off, what readline draws goes nowhere. */
export class Echo extends Writable {
  isOn = true;

  constructor() {
    super();
    process.stdout.on('resize', () => this.emit('resize'));
  }

  get columns(): number {
    return process.stdout.columns;
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    if (this.isOn) process.stdout.write(chunk);
    done();
  }
}
