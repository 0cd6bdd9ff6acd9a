import type { IPty } from '@lydell/node-pty';
import { messageOf, MissingError } from '../../errors.ts';
import { endTree } from '../process/end-tree.ts';
import type { CommandLine } from '../process/command-line.ts';
import { MirrorServer, type ViewerMessage } from './mirror-server.ts';
import { openTunnel, type Tunnel } from './open-tunnel.ts';

type PtyLibrary = typeof import('@lydell/node-pty');

export interface RemoteOptions {
  port: number;
  tunnel: boolean;
  signal: AbortSignal;
  warn(message: string): void;
}

/** One program in a pseudo-terminal, shared by this computer's terminal and any browser that has the link. */
export class RemoteTerminal {
  localLink = '';
  tunnelLink: string | undefined;
  wasVisited = false;
  /** Settles when a browser first connects. */
  readonly visited: Promise<void>;
  private readonly server = new MirrorServer();
  private readonly library: PtyLibrary;
  private tunnel: Tunnel | undefined;
  private pty: IPty | undefined;
  private size = { columns: 80, rows: 24 };

  private constructor(library: PtyLibrary) {
    this.library = library;
    this.visited = new Promise((resolve) => {
      this.server.onMessage = (message) => {
        this.wasVisited = true;
        this.use(message);
        resolve();
      };
    });
  }

  static async open({ port, tunnel, signal, warn }: RemoteOptions): Promise<RemoteTerminal> {
    const remote = new RemoteTerminal(await loadPtyLibrary());
    const { server } = remote;
    const boundPort = await server.listen(port);
    // A dev tunnel presents its own origin as this one.
    server.linkAt(`http://localhost:${boundPort}`);
    remote.localLink = server.linkAt(`http://127.0.0.1:${boundPort}`);
    if (!tunnel) return remote;
    try {
      remote.tunnel = await openTunnel(boundPort, signal);
    } catch (error) {
      server.close();
      throw error;
    }
    remote.tunnelLink = server.linkAt(remote.tunnel.address);
    void remote.tunnel.child.ended.then(() => {
      if (remote.tunnel && !signal.aborted) warn('The tunnel has closed. The local link still works.');
    });
    return remote;
  }

  /** The terminal takes the size of whichever screen was used last. */
  use({ input, columns, rows }: ViewerMessage): void {
    if (columns !== this.size.columns || rows !== this.size.rows) this.pty?.resize(columns, rows);
    this.size = { columns, rows };
    if (input) this.pty?.write(input);
  }

  /** Runs the program until it exits or `signal` fires, and gives its exit code. */
  async run(command: CommandLine, signal: AbortSignal, onOutput: (output: string) => void): Promise<number> {
    const pty = (this.pty = this.library.spawn(command.program, command.args, {
      name: 'xterm-256color',
      cols: this.size.columns,
      rows: this.size.rows,
      env: { ...process.env, ...command.env },
    }));
    pty.onData((output) => {
      onOutput(output);
      this.server.show(output);
    });
    let ending: Promise<void> | undefined;
    const end = (): Promise<void> => (ending ??= endTree(pty.pid));
    signal.addEventListener('abort', end);
    const exit = await new Promise<{ exitCode: number; signal?: number }>((resolve) => pty.onExit(resolve));
    this.pty = undefined;
    await end();
    return exit.signal ? 128 + exit.signal : exit.exitCode;
  }

  async close(): Promise<void> {
    const { tunnel } = this;
    this.tunnel = undefined;
    this.server.close();
    await tunnel?.child.stop();
  }
}

async function loadPtyLibrary(): Promise<PtyLibrary> {
  try {
    return await import('@lydell/node-pty');
  } catch (error) {
    throw new MissingError(
      `"squad start" needs the optional package @lydell/node-pty: ${messageOf(error).split('\n')[0]}\n` +
        'Install Squad again without --omit=optional.',
    );
  }
}
