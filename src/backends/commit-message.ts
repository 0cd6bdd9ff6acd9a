import type { WriteOptions } from './state-backend.ts';

/** A one-line subject and a `Squad-Agent` trailer. Users' text cannot add lines, so it cannot forge a trailer. */
export function commitMessage({ message = 'Update state', agent }: WriteOptions): string {
  return agent ? `${oneLine(message)}\n\nSquad-Agent: ${oneLine(agent)}` : oneLine(message);
}

export function agentOfCommit(message: string): string | undefined {
  return /\nSquad-Agent: (.+)$/m.exec(message)?.[1];
}

function oneLine(text: string): string {
  return text
    .slice(0, 200)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}
