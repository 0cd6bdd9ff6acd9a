import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { MissingError, ProcessError } from '../../errors.ts';
import { Child } from '../process/child.ts';
import { findProgram } from '../../find-program.ts';

const WAIT_MS = 60_000;

export interface Tunnel {
  address: string;
  child: Child;
}

/** A temporary dev tunnel to `port`. Without `--allow-anonymous`, only its signed-in owner gets through. */
export async function openTunnel(port: number, signal: AbortSignal): Promise<Tunnel> {
  const program = findProgram('devtunnel');
  if (!program)
    throw new MissingError('--tunnel needs the devtunnel CLI. Install it, then run "devtunnel user login".');
  const args = ['host', '-p', String(port), '--protocol', 'http'];
  const child = new Child({ program, args }, tmpdir());
  const timeout = setTimeout(() => void child.stop(), WAIT_MS);
  let lastLine = '';
  const address = await new Promise<string | undefined>((resolve) => {
    createInterface(child.process.stdout).on('line', (line) => {
      lastLine = line.trim() || lastLine;
      const found = line.match(/https:\/\/[\w.:-]+/g)?.findLast(isTunnelAddress);
      if (found) resolve(found);
    });
    void child.endedOrStopped(signal).then(() => resolve(undefined));
  });
  clearTimeout(timeout);
  if (address) return { address, child };
  const reason = child.errors.trim() || lastLine || 'it printed no address';
  throw new ProcessError(
    `devtunnel opened no tunnel: ${reason}\nCheck "devtunnel user login", then try again.`,
  );
}

function isTunnelAddress(address: string): boolean {
  return /\.devtunnels\.ms(:\d+)?$/.test(address) && !address.includes('-inspect.');
}
