import { randomBytes } from 'node:crypto';
import type { Snapshot } from '../../backends/snapshot.ts';
import type { Workspace } from '../../backends/workspace.ts';
import { listing, messageOf, MissingError, UsageError } from '../../errors.ts';
import { plainText } from '../../text.ts';
import { fileTime } from '../cost/log-time.ts';
import { withholdSecrets } from '../withhold-secrets.ts';

export const USER = 'You';

const FLUSH_MS = 500;
const HEADING = /^### \d{4}-[\d-]+T[\d:]+Z: (.+)$/;

export interface Message {
  speaker: string;
  text: string;
}

/** A shell conversation in `sessions/<id>.md`. What is said is quoted, so it cannot pass for a heading. */
export class Transcript {
  readonly id: string;
  /** Everything said so far, in order. Agents that speak at once each add to one message of their own. */
  readonly messages: Message[];
  private readonly workspace: Workspace;
  private readonly unwritten = new Map<Message, string>();
  private lastWritten: Message | undefined;
  private writing = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    workspace: Workspace,
    id = `${fileTime(new Date())}-${randomBytes(2).toString('hex')}`,
    messages: Message[] = [],
  ) {
    this.workspace = workspace;
    this.id = id;
    this.messages = messages;
  }

  /** `id` may be any part of an id that fits only one session. */
  static async resume(workspace: Workspace, id: string): Promise<Transcript> {
    const snapshot = await workspace.state.snapshot();
    const ids = await sessionIds(snapshot);
    const [found, ...others] = ids.includes(id) ? [id] : ids.filter((known) => known.includes(id));
    if (!found) throw new MissingError(`There is no session "${id}". /sessions lists them.`);
    if (others.length > 0)
      throw new UsageError(listing(`"${id}" fits several sessions:`, [found, ...others]));
    return new Transcript(workspace, found, await readMessages(snapshot, found));
  }

  begin(speaker: string): Message {
    const message = { speaker, text: '' };
    this.messages.push(message);
    return message;
  }

  add(message: Message, text: string): void {
    message.text += text;
    this.unwritten.set(message, (this.unwritten.get(message) ?? '') + text);
    this.timer ??= setTimeout(() => void this.write(), FLUSH_MS).unref();
  }

  /** Settles once the whole message is stored. */
  finish(message: Message): Promise<void> {
    return this.write(message);
  }

  private write(finished?: Message): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [message, text] of this.unwritten) {
      const length = message === finished ? text.length : screenableLength(text);
      if (length === text.length) this.unwritten.delete(message);
      else this.unwritten.set(message, text.slice(length));
      if (length > 0) this.writing = this.writing.then(() => this.append(message, text.slice(0, length)));
    }
    return this.writing;
  }

  private async append(message: Message, text: string): Promise<void> {
    const time = `${new Date().toISOString().slice(0, 19)}Z`;
    const heading = this.lastWritten === message ? '' : `\n### ${time}: ${message.speaker}\n\n`;
    try {
      const lines = (await withholdSecrets(text)).replace(/\n$/, '').split(/\r\n?|\n/);
      const quoted = lines.map((line) => (line ? `> ${line}\n` : '>\n')).join('');
      await this.workspace.state.append(keyOf(this.id), heading + quoted);
      this.lastWritten = message;
    } catch (error) {
      this.workspace.caller.warn(`Part of the transcript was not stored: ${messageOf(error)}`);
    }
  }
}

/** A secret is recognised only when it is whole, so an unfinished line or key block waits. */
function screenableLength(text: string): number {
  const block = text.lastIndexOf('-----BEGIN');
  const lineEnd = text.lastIndexOf('\n') + 1;
  return block > text.slice(0, lineEnd).lastIndexOf('-----END') ? text.lastIndexOf('\n', block) + 1 : lineEnd;
}

/** Newest first. */
export async function sessionIds(snapshot: Snapshot): Promise<string[]> {
  const names = await snapshot.list('sessions');
  return names.flatMap((name) => (name.endsWith('.md') ? name.slice(0, -3) : [])).reverse();
}

export async function readMessages(snapshot: Snapshot, id: string): Promise<Message[]> {
  const messages: { speaker: string; lines: string[] }[] = [];
  for (const line of plainText(await snapshot.read(keyOf(id))).split('\n')) {
    const speaker = HEADING.exec(line.trimEnd())?.[1];
    if (speaker) messages.push({ speaker, lines: [] });
    else if (line.trim()) messages.at(-1)?.lines.push(line.replace(/^> ?/, ''));
  }
  return messages.map(({ speaker, lines }) => ({ speaker, text: lines.join('\n') }));
}

function keyOf(id: string): string {
  return `sessions/${id}.md`;
}
