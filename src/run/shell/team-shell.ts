import type { PermissionOption } from '@agentclientprotocol/sdk';
import type { Workspace } from '../../backends/workspace.ts';
import { messageOf } from '../../errors.ts';
import type { Member } from '../../team/roster.ts';
import type { AgentCli } from '../agent-cli.ts';
import { logDispatch } from '../cost/log-dispatch.ts';
import type { Usage } from '../cost/usage.ts';
import { prepareMember } from '../prepare-member.ts';
import { AgentSession } from './agent-session.ts';
import { composePrompt } from './compose-prompt.ts';
import { describeRequest, type PermissionRequest } from './describe-request.ts';
import { findRecipients, type Recipients } from './find-recipients.ts';
import { Transcript, USER, type Message } from './transcript.ts';

/** The side of the shell that a person sees. */
export interface ShellView {
  routed(recipients: Recipients): void;
  say(speaker: string, text: string): void;
  note(speaker: string, text: string): void;
  finish(speaker: string): void;
  /** Undefined refuses. */
  askPermission(
    speaker: string,
    request: PermissionRequest,
    signal: AbortSignal,
  ): Promise<PermissionOption | undefined>;
}

/** A member's session, and how many of the transcript's messages it has been told of. */
interface Seat {
  session: AgentSession;
  heard: number;
}

/** A conversation between the user and the team. Each member keeps one session of its own across turns. */
export class TeamShell {
  transcript: Transcript;
  readonly workspace: Workspace;
  readonly cli: AgentCli;
  private readonly view: ShellView;
  /** An agent that shows no sign of life for this long is stopped. */
  private readonly silenceSeconds: number | undefined;
  private readonly seats = new Map<string, Seat>();

  constructor(workspace: Workspace, cli: AgentCli, view: ShellView, silenceSeconds?: number) {
    this.workspace = workspace;
    this.cli = cli;
    this.view = view;
    this.silenceSeconds = silenceSeconds;
    this.transcript = new Transcript(workspace);
  }

  /** The names of the members who have a session. */
  get present(): string[] {
    return [...this.seats].filter(([, { session }]) => session.isOpen).map(([name]) => name);
  }

  /** Gives whether every agent answered without failing. */
  async send(text: string, signal: AbortSignal): Promise<boolean> {
    const recipients = await findRecipients(this.workspace, text);
    this.view.routed(recipients);
    const earlier = [...this.transcript.messages];
    const message = this.transcript.begin(USER);
    this.transcript.add(message, text);
    await this.transcript.finish(message);
    const answers = recipients.agents.map((member) =>
      this.dispatch(member, recipients, { text, earlier, signal }),
    );
    return !(await Promise.all(answers)).includes(false);
  }

  async resume(id: string): Promise<void> {
    this.transcript = await Transcript.resume(this.workspace, id);
    await this.close();
  }

  /** Ends every agent process. */
  async close(): Promise<void> {
    await Promise.all([...this.seats.values()].map(({ session }) => session.close()));
    this.seats.clear();
  }

  private async dispatch(
    member: Member,
    { agents, reason, mode }: Recipients,
    { text, earlier, signal }: { text: string; earlier: Message[]; signal: AbortSignal },
  ): Promise<boolean> {
    const { workspace, view, transcript } = this;
    const { name } = member;
    const answer = transcript.begin(name);
    let outcome: string;
    let usage: Usage | undefined;
    try {
      const known = this.seats.get(name);
      const fresh = known?.session.isOpen
        ? undefined
        : await prepareMember(workspace, this.cli, member, text);
      const seat = fresh ? await this.seat(name, fresh.model, signal) : known!;
      const prompt = composePrompt({
        briefing: fresh?.briefing,
        unheard: earlier.slice(seat.heard).filter(({ speaker }) => fresh || speaker !== name),
        colleagues: agents.filter((other) => other !== member).map((other) => other.name),
        text,
      });
      seat.heard = earlier.length + 1;
      ({ outcome, usage } = await this.takeTurn(seat.session, prompt, answer, signal));
    } catch (error) {
      outcome = signal.aborted ? 'Cancelled' : `Failed: ${messageOf(error)}`;
    }
    view.finish(name);
    if (outcome !== 'Completed') view.note(name, outcome);
    await transcript.finish(answer);
    const model = this.seats.get(name)?.session.model;
    await logDispatch(workspace, { agent: member, task: text, reason, mode, model, outcome, usage });
    return !/^(Failed|Timed out)/.test(outcome);
  }

  private async seat(name: string, model: string | undefined, signal: AbortSignal): Promise<Seat> {
    await this.seats.get(name)?.session.close();
    await this.cli.prepare(this.workspace.root, signal);
    const seat = { session: new AgentSession(this.cli, this.workspace.root, model), heard: 0 };
    this.seats.set(name, seat);
    return seat;
  }

  private async takeTurn(
    session: AgentSession,
    prompt: string,
    answer: Message,
    signal: AbortSignal,
  ): Promise<{ outcome: string; usage?: Usage }> {
    const { view, transcript, silenceSeconds } = this;
    const { speaker } = answer;
    const [silence, ended] = [new AbortController(), new AbortController()];
    const turnSignal = AbortSignal.any([signal, silence.signal]);
    let openQuestions = 0;
    const timer = silenceSeconds
      ? setTimeout(() => openQuestions > 0 || silence.abort(), silenceSeconds * 1000)
      : undefined;
    try {
      const { stopReason, usage } = await session.prompt(prompt, {
        signal: turnSignal,
        onText(text) {
          timer?.refresh();
          view.say(speaker, text);
          transcript.add(answer, text);
        },
        onActivity(note) {
          timer?.refresh();
          if (!note) return;
          view.note(speaker, note);
          transcript.add(answer, `${/(^|\n)$/.test(answer.text.slice(-1)) ? '' : '\n'}· ${note}\n`);
        },
        async askPermission(request) {
          openQuestions++;
          const chosen = await view.askPermission(
            speaker,
            describeRequest(request),
            AbortSignal.any([turnSignal, ended.signal]),
          );
          openQuestions--;
          if (!ended.signal.aborted) timer?.refresh();
          return chosen;
        },
      });
      if (silence.signal.aborted) return { outcome: `Timed out: silent for ${silenceSeconds} s`, usage };
      if (signal.aborted) return { outcome: 'Cancelled', usage };
      return {
        outcome: stopReason === 'end_turn' ? 'Completed' : `Stopped: ${stopReason.replaceAll('_', ' ')}`,
        usage,
      };
    } finally {
      clearTimeout(timer);
      ended.abort();
    }
  }
}
