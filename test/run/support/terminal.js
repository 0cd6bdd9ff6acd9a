import { spawn } from '@lydell/node-pty';
import { stripVTControlCharacters } from 'node:util';

/** A program in a real pseudo-terminal, driven as a person would. */
export class Terminal {
  raw = '';
  #seen = 0;
  #ended = false;
  #wake = () => {};

  constructor(cwd, command, args, env = {}) {
    this.pty = spawn(command, args, { cwd, cols: 120, rows: 40, env: { ...process.env, ...env } });
    this.pty.onData((data) => {
      this.raw += data;
      this.#wake();
    });
    this.exited = new Promise((resolve) =>
      this.pty.onExit(({ exitCode }) => {
        this.#ended = true;
        this.#wake();
        resolve(exitCode);
      }),
    );
  }

  get text() {
    return stripVTControlCharacters(this.raw).replaceAll('\r', '');
  }

  type(keys) {
    this.pty.write(keys);
  }

  /** Waits for `wanted` to appear after what was last waited for. */
  async see(wanted) {
    const timer = setTimeout(() => this.close(), 60_000);
    while (!this.text.includes(wanted, this.#seen) && !this.#ended)
      await new Promise((resolve) => (this.#wake = resolve));
    clearTimeout(timer);
    const at = this.text.indexOf(wanted, this.#seen);
    if (at < 0) throw new Error(`"${wanted}" never appeared in:\n${this.text}`);
    this.#seen = at + wanted.length;
  }

  close() {
    if (!this.#ended) this.pty.kill();
  }
}
