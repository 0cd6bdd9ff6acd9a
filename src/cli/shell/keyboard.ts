import { createInterface, type Interface, type Key } from 'node:readline';
import { print } from '../output.ts';
import { Echo } from './echo.ts';

const PASTE_MARKS = { on: '\x1b[?2004h', off: '\x1b[?2004l' };

/**
 * The lines that the user types, with readline's history and editing keys. A paste is one message.
 * Typing shows only at a prompt, so that it neither mixes with an agent's words nor erases them.
 */
export class Keyboard {
  readonly isTerminal = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  private readonly echo = new Echo();
  private readonly readline: Interface;
  private readonly typedAhead: string[] = [];
  private reader: ((line: string | undefined) => void) | undefined;
  private pasted: string[] = [];
  private pasting = false;
  private closed = false;

  constructor(complete: (line: string) => string[], onInterrupt: () => void) {
    this.readline = createInterface({
      input: process.stdin,
      output: this.isTerminal ? this.echo : undefined,
      terminal: this.isTerminal,
      prompt: '',
      historySize: 500,
      completer: (line: string) => [complete(line), line],
    });
    this.readline.on('SIGINT', onInterrupt);
    // Readline repeats the errors of its input, which end the shell already.
    this.readline.on('error', () => {});
    this.readline.on('line', (line) => this.receive(line));
    this.readline.on('close', () => {
      this.closed = true;
      this.markPastes('off');
      this.reader?.(undefined);
    });
    process.stdin.prependListener('keypress', (_, key: Key | undefined) => {
      if (key?.name?.startsWith('paste-')) this.pasting = key.name === 'paste-start';
      // A typed tab completes and a pasted one is text. Readline would go by whether it came last in a read.
      Object.assign(this.readline, { isCompletionEnabled: !(this.pasting && key?.name === 'tab') });
    });
    this.markPastes('on');
  }

  /** The next message; undefined at the end of input. */
  async next(prompt: string): Promise<string | undefined> {
    const line = this.typedAhead.shift();
    if (line === undefined) return this.read(prompt);
    if (this.isTerminal) print(prompt + line);
    return line;
  }

  /** An answer typed after the question appeared: what was typed before never counts. Undefined if nobody can give one. */
  async ask(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    if (!this.isTerminal || this.closed || signal.aborted) return undefined;
    const draft = this.takeLine();
    const giveUp = (): void => {
      this.takeLine();
      process.stdout.write('\n');
      this.reader?.(undefined);
    };
    signal.addEventListener('abort', giveUp);
    const answer = await this.read(prompt);
    signal.removeEventListener('abort', giveUp);
    if (draft && !this.closed) this.readline.write(draft);
    return answer;
  }

  forgetTypedAhead(): void {
    this.typedAhead.length = 0;
  }

  /** Gives the terminal to another program while `work` runs. */
  lend(work: () => void): void {
    if (!this.isTerminal || this.closed) return work();
    this.markPastes('off');
    process.stdin.setRawMode(false);
    work();
    process.stdin.setRawMode(true);
    this.markPastes('on');
  }

  close(): void {
    this.readline.close();
  }

  private async read(prompt: string): Promise<string | undefined> {
    if (this.closed) return undefined;
    this.echo.isOn = true;
    // Readline would go up over the rows that it believes the hidden typing took.
    Object.assign(this.readline, { prevRows: 0 });
    this.readline.setPrompt(prompt);
    this.readline.prompt(true);
    return new Promise((resolve) => {
      this.reader = (line) => {
        this.reader = undefined;
        this.echo.isOn = false;
        this.readline.setPrompt('');
        resolve(line);
      };
    });
  }

  private receive(line: string): void {
    this.pasted.push(line);
    if (this.pasting) return;
    const message = this.pasted.join('\n');
    this.pasted = [];
    if (this.reader) this.reader(message);
    else this.typedAhead.push(message);
  }

  private takeLine(): string {
    const { line } = this.readline;
    if (line) for (const name of ['e', 'u']) this.readline.write(null, { ctrl: true, name });
    return line;
  }

  private markPastes(state: keyof typeof PASTE_MARKS): void {
    if (this.isTerminal) process.stdout.write(PASTE_MARKS[state]);
  }
}
