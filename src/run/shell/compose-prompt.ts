import { USER, type Message } from './transcript.ts';

const CONVERSATION_CHARACTERS = 16_000;

export interface PromptParts {
  /** Only for the first message of a session. */
  briefing?: string;
  /** What was said that this agent has not heard. */
  unheard: Message[];
  colleagues: string[];
  text: string;
}

export function composePrompt({ briefing, unheard, colleagues, text }: PromptParts): string {
  const conversation = unheard
    .filter((message) => message.text)
    .map((message) => `[${message.speaker === USER ? 'The user' : message.speaker}] ${message.text}`)
    .join('\n\n')
    .slice(-CONVERSATION_CHARACTERS);
  return [
    briefing,
    conversation && `## Earlier in this conversation\n\n${conversation}`,
    colleagues.length > 0 &&
      `Also working on this message now: ${colleagues.join(', ')}. Keep to your own part.`,
    // The heading also keeps a host from reading a leading "/" as one of its own commands.
    `## Message from the user\n\n${text}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
