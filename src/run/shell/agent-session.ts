import * as acp from '@agentclientprotocol/sdk';
import { Readable, Writable } from 'node:stream';
import { messageOf, ProcessError } from '../../errors.ts';
import { VERSION } from '../../version.ts';
import type { AgentCli } from '../agent-cli.ts';
import { STATE_SERVER } from '../host-habits.ts';
import type { Usage } from '../cost/usage.ts';
import { Child } from '../process/child.ts';
import { UsageMeter } from './usage-meter.ts';

const START_WAIT_MS = 60_000;
const CANCEL_WAIT_MS = 3000;
const { agent: AGENT, client: CLIENT } = acp.methods;

export interface Turn {
  signal: AbortSignal;
  onText(text: string): void;
  onActivity(note?: string): void;
  /** Gives the option that the user chose, if any. */
  askPermission(request: acp.RequestPermissionRequest): Promise<acp.PermissionOption | undefined>;
}

/** One member's conversation with the agent CLI over the Agent Client Protocol, in a process of its own. */
export class AgentSession {
  /** The model that the host says it uses, or else the one that it was started with. */
  model: string | undefined;
  private readonly cli: AgentCli;
  private readonly cwd: string;
  private readonly child: Child;
  private readonly connection: acp.ClientConnection;
  private readonly meter: UsageMeter;
  private sessionId: string | undefined;
  private turn: Turn | undefined;

  constructor(cli: AgentCli, cwd: string, model: string | undefined) {
    this.cli = cli;
    this.cwd = cwd;
    this.model = model;
    this.meter = new UsageMeter(cli.runningTokenTotals);
    this.child = new Child(cli.acp(model), cwd);
    const { stdin, stdout } = this.child.process;
    this.connection = acp
      .client({ name: 'squad' })
      .onRequest(CLIENT.session.requestPermission, ({ params }) => this.answer(params))
      .onNotification(CLIENT.session.update, ({ params }) => this.show(params.update))
      .connect(acp.ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout) as ReadableStream<Uint8Array>));
    void this.child.ended.then(() => this.connection.close());
  }

  get isOpen(): boolean {
    return !this.connection.signal.aborted;
  }

  /** A host that does not stop when asked is ended. After any failure the session is closed. */
  async prompt(text: string, turn: Turn): Promise<{ stopReason: acp.StopReason; usage?: Usage }> {
    const { agent } = this.connection;
    let overdue: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      const { sessionId } = this;
      if (sessionId) agent.notify(AGENT.session.cancel, { sessionId }).catch(() => this.close());
      overdue = setTimeout(() => void this.close(), sessionId ? CANCEL_WAIT_MS : 0);
    };
    this.turn = turn;
    turn.signal.addEventListener('abort', cancel);
    try {
      if (!turn.signal.aborted) this.sessionId ??= await this.open(turn);
      turn.signal.throwIfAborted();
      const response = await agent.request(AGENT.session.prompt, {
        sessionId: this.sessionId!,
        prompt: [{ type: 'text', text }],
      });
      return { stopReason: response.stopReason, usage: this.meter.endTurn(response) };
    } catch (error) {
      await this.close();
      if (turn.signal.aborted) return { stopReason: 'cancelled' };
      throw this.failure(error);
    } finally {
      this.turn = undefined;
      clearTimeout(overdue);
      turn.signal.removeEventListener('abort', cancel);
    }
  }

  async close(): Promise<void> {
    await this.child.stop();
    this.connection.close();
  }

  private async open(turn: Turn): Promise<string> {
    const { agent } = this.connection;
    const overdue = setTimeout(() => void this.close(), START_WAIT_MS);
    try {
      await agent.request(AGENT.initialize, {
        protocolVersion: acp.PROTOCOL_VERSION,
        clientCapabilities: {},
        clientInfo: { name: 'squad', version: VERSION },
      });
      const { sessionId, configOptions } = await agent.request(AGENT.session.new, {
        cwd: this.cwd,
        mcpServers: [{ ...STATE_SERVER, env: [] }],
      });
      const choice = configOptions?.find(({ category, id }) => (category ?? id) === 'model');
      if (choice?.type === 'select') await this.chooseModel(sessionId, choice, turn);
      else if (this.model && !this.cli.acpTakesModel) {
        turn.onActivity(`${this.cli.name} offers no choice of model, so ${this.model} is not used.`);
        this.model = undefined;
      }
      return sessionId;
    } finally {
      clearTimeout(overdue);
    }
  }

  private async chooseModel(
    sessionId: string,
    choice: acp.SessionConfigSelect & { id: string },
    turn: Turn,
  ): Promise<void> {
    const wanted = this.model;
    this.model = choice.currentValue;
    if (!wanted) return;
    const offered = choice.options.flatMap((option) => ('group' in option ? option.options : option));
    // A model named without its provider is looked for at the present provider: another one would see the code.
    const names = [wanted, choice.currentValue.replace(/[^/]*$/, () => wanted)];
    // Hosts differ in writing a version as 4.5 or 4-5.
    const withDashes = (name: string): string => name.replaceAll('.', '-');
    const value = offered.find((option) => names.map(withDashes).includes(withDashes(option.value)))?.value;
    if (!value) return turn.onActivity(`${this.cli.name} does not offer ${wanted}; using ${this.model}.`);
    await this.connection.agent.request(AGENT.session.setConfigOption, {
      sessionId,
      configId: choice.id,
      value,
    });
    this.model = value;
  }

  private show(update: acp.SessionUpdate): void {
    if (update.sessionUpdate === 'usage_update') this.meter.noteCost(update.cost);
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
      this.turn?.onText(update.content.text);
    else this.turn?.onActivity(update.sessionUpdate === 'tool_call' ? update.title : undefined);
  }

  private async answer(request: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    const { turn } = this;
    const chosen =
      (await turn?.askPermission(request)) ?? request.options.find(({ kind }) => kind === 'reject_once');
    if (!chosen || turn?.signal.aborted) return { outcome: { outcome: 'cancelled' } };
    return { outcome: { outcome: 'selected', optionId: chosen.optionId } };
  }

  private failure(error: unknown): ProcessError {
    const { name } = this.cli;
    if (error instanceof acp.RequestError)
      return new ProcessError(
        `${name} answered: ${messageOf(error)}. Check that it is signed in and works by itself.`,
      );
    const cause = this.child.errors.trim() || 'Check that it speaks the Agent Client Protocol.';
    return new ProcessError(`${name} stopped without answering. ${cause}`);
  }
}
