import type { PermissionOption } from '@agentclientprotocol/sdk';
import type { PermissionRequest } from '../../run/shell/describe-request.ts';
import type { Recipients } from '../../run/shell/find-recipients.ts';
import type { ShellView } from '../../run/shell/team-shell.ts';
import { print, styled } from '../output.ts';
import type { Keyboard } from './keyboard.ts';
import { Screen } from './screen.ts';

const SHORT_ANSWERS: Record<string, PermissionOption['kind']> = { y: 'allow_once', yes: 'allow_once' };

export class TerminalView extends Screen implements ShellView {
  private readonly keyboard: Keyboard;
  private questions: Promise<unknown> = Promise.resolve();

  constructor(keyboard: Keyboard) {
    super();
    this.keyboard = keyboard;
  }

  routed({ agents, reason, notices }: Recipients): void {
    if (agents.length > 0) print(styled('dim', `→ ${agents.map(({ name }) => name).join(', ')}: ${reason}`));
    for (const notice of notices) print(styled('yellow', notice));
  }

  /** One question at a time, however many agents ask. */
  askPermission(
    speaker: string,
    request: PermissionRequest,
    signal: AbortSignal,
  ): Promise<PermissionOption | undefined> {
    const answer = this.questions.then(() =>
      signal.aborted ? undefined : this.hold(() => this.ask(speaker, request, signal)),
    );
    this.questions = answer;
    return answer;
  }

  private async ask(
    speaker: string,
    { title, details, options }: PermissionRequest,
    signal: AbortSignal,
  ): Promise<PermissionOption | undefined> {
    print(styled('yellow', `${speaker} asks permission: ${visible(title)}`));
    for (const line of details.flatMap((detail) => detail.split('\n'))) print(`    ${visible(line)}`);
    print(options.map(({ name }, index) => `  ${index + 1}) ${visible(name)}`).join(''));
    const answer = (await this.keyboard.ask('Choose a number (Enter refuses): ', signal))
      ?.trim()
      .toLowerCase();
    const chosen = options.find(
      ({ kind }, index) => answer === String(index + 1) || SHORT_ANSWERS[answer ?? ''] === kind,
    );
    if (!chosen && !signal.aborted)
      print(this.keyboard.isTerminal ? 'Refused.' : 'Refused: there is no terminal to ask in.');
    return chosen;
  }
}

/** What is to be approved must look like what will run, so control characters are spelt out. */
function visible(text: string): string {
  return text.replace(
    /(?!\t)[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`,
  );
}
