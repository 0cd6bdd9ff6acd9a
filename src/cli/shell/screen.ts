import { stripVTControlCharacters } from 'node:util';
import { printable, styled } from '../output.ts';

/** Streams what several agents say at once, each line under its speaker's name. */
export class Screen {
  /** Who has started a line and not ended it. */
  private speaking: string | undefined;
  /** Text that waits for its line to be whole, or for the screen to be free. */
  private readonly waiting = new Map<string, string>();
  private held = false;

  say(speaker: string, text: string): void {
    // Without carriage returns and colours, an agent cannot draw over a name or a question.
    const safe = printable(stripVTControlCharacters(text)).replaceAll('\r', '');
    this.waiting.set(speaker, (this.waiting.get(speaker) ?? '') + safe);
    this.show(speaker);
  }

  /** A line about the speaker's work. */
  note(speaker: string, text: string): void {
    this.finish(speaker);
    this.say(speaker, `· ${text}\n`);
  }

  /** Ends the speaker's unfinished line, if there is one. */
  finish(speaker: string): void {
    const rest = this.waiting.get(speaker);
    if (rest ? !rest.endsWith('\n') : this.speaking === speaker) this.say(speaker, '\n');
  }

  /** Keeps the agents' text back while `work` has the screen. */
  async hold<T>(work: () => Promise<T>): Promise<T> {
    this.endLine();
    this.held = true;
    try {
      return await work();
    } finally {
      this.held = false;
      for (const speaker of this.waiting.keys()) this.show(speaker);
    }
  }

  endLine(): void {
    if (this.speaking !== undefined) process.stdout.write('\n');
    this.speaking = undefined;
  }

  private show(speaker: string): void {
    if (this.held) return;
    const text = this.waiting.get(speaker) ?? '';
    const free = (this.speaking ?? speaker) === speaker;
    const length = free ? text.length : text.lastIndexOf('\n') + 1;
    this.waiting.set(speaker, text.slice(length));
    for (const [line] of text.slice(0, length).matchAll(/[^\n]*\n|[^\n]+/g)) {
      if (this.speaking !== speaker) {
        this.endLine();
        process.stdout.write(speakerLabel(speaker));
      }
      process.stdout.write(line);
      this.speaking = line.endsWith('\n') ? undefined : speaker;
    }
  }
}

export function speakerLabel(speaker: string): string {
  return `${styled('cyan', printable(speaker))} │ `;
}
