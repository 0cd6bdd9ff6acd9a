import { oneLine } from '../text.ts';
import type { WriteOptions } from './state-backend.ts';

/** A one-line subject and a `Squad-Agent` trailer. Users' text cannot add lines, so it cannot forge a trailer. */
export function commitMessage({ message = 'Update state', agent }: WriteOptions): string {
  return agent ? `${shortLine(message)}\n\nSquad-Agent: ${shortLine(agent)}` : shortLine(message);
}

export function agentOfCommit(message: string): string | undefined {
  return /\nSquad-Agent: (.+)$/m.exec(message)?.[1];
}

function shortLine(text: string): string {
  return oneLine(text.slice(0, 200));
}
