import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import * as z from 'zod/mini';
import { BusyError, hasCode } from '../../errors.ts';
import { renderPage } from './render-page.ts';
import { ReplayBuffer } from './replay-buffer.ts';

const LOOPBACK = '127.0.0.1';
const REPLAY_CHARACTERS = 256 << 10;
const MAX_UNSENT_BYTES = 4 << 20;
const MAX_MESSAGE_BYTES = 64 << 10;
const MAX_VIEWERS = 8;
const PING_MS = 20_000;
const CLOSE_WAIT_MS = 1000;
const CLOSE = { sessionEnded: 1000, badMessage: 1008 };

const extent = z.int().check(z.minimum(1), z.maximum(1000));
const viewerMessage = z.object({ input: z.string(), columns: extent, rows: extent });

/** What a viewer typed, which may be nothing, and the size of their screen. */
export type ViewerMessage = z.infer<typeof viewerMessage>;

/** Shows a terminal's output to browsers and takes their keys. Whoever gets in has a shell. */
export class MirrorServer {
  onMessage: (message: ViewerMessage) => void = () => {};
  private readonly token = randomBytes(24).toString('base64url');
  private readonly origins = new Set<string>();
  private readonly replay = new ReplayBuffer(REPLAY_CHARACTERS);
  private readonly http = createServer();
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  constructor() {
    const { html, headers } = renderPage();
    this.http.maxConnections = 8 * MAX_VIEWERS;
    this.http.on('request', (request, response) => {
      if (this.hasToken(request)) response.writeHead(200, headers).end(html);
      else response.writeHead(403).end('Open the whole link that "squad start" printed.\n');
    });
    this.http.on('upgrade', (request, socket, head) => {
      socket.on('error', () => socket.destroy());
      const refusal = this.refusalOf(request);
      if (refusal) socket.end(`HTTP/1.1 ${refusal}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
      else this.sockets.handleUpgrade(request, socket, head, (viewer) => this.admit(viewer));
    });
  }

  /** Port 0 takes any free one. Gives the port. */
  async listen(port: number): Promise<number> {
    try {
      await once(this.http.listen(port, LOOPBACK), 'listening');
    } catch (error) {
      if (!hasCode(error, 'EADDRINUSE', 'EACCES')) throw error;
      throw new BusyError(`Port ${port} is in use or reserved. Choose another with --port, or leave it out.`);
    }
    return (this.http.address() as AddressInfo).port;
  }

  /** Lets pages from `address` connect, and gives the link to open there. */
  linkAt(address: string): string {
    const { origin } = new URL(address);
    this.origins.add(origin);
    return `${origin}/?token=${this.token}`;
  }

  show(output: string): void {
    this.replay.add(output);
    for (const viewer of this.sockets.clients) {
      // A viewer who cannot keep up reconnects, and gets the replay.
      if (viewer.bufferedAmount > MAX_UNSENT_BYTES) viewer.terminate();
      else viewer.send(output);
    }
  }

  close(): void {
    for (const viewer of this.sockets.clients) {
      viewer.close(CLOSE.sessionEnded);
      setTimeout(() => viewer.terminate(), CLOSE_WAIT_MS).unref();
    }
    this.http.close();
    this.http.closeAllConnections();
  }

  private hasToken({ url = '' }: IncomingMessage): boolean {
    const given = Buffer.from(new URLSearchParams(url.split('?')[1]).get('token') ?? '');
    return given.length === this.token.length && timingSafeEqual(given, Buffer.from(this.token));
  }

  private refusalOf(request: IncomingMessage): string | undefined {
    if (!this.hasToken(request) || !this.origins.has(request.headers.origin ?? '')) return '403 Forbidden';
    return this.sockets.clients.size >= MAX_VIEWERS ? '503 Service Unavailable' : undefined;
  }

  private admit(viewer: WebSocket): void {
    // A phone that loses its network says nothing, and would keep its place.
    let answered = true;
    const heartbeat = setInterval(() => {
      if (answered) viewer.ping();
      else viewer.terminate();
      answered = false;
    }, PING_MS);
    viewer.on('pong', () => (answered = true));
    viewer.on('close', () => clearInterval(heartbeat));
    viewer.on('error', () => viewer.terminate());
    viewer.on('message', (data) => {
      const message = parseMessage(String(data));
      if (message) this.onMessage(message);
      else viewer.close(CLOSE.badMessage);
    });
    viewer.send(this.replay.text);
  }
}

function parseMessage(text: string): ViewerMessage | undefined {
  try {
    return viewerMessage.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
