// A scripted agent that speaks the Agent Client Protocol. The words of the user's message say what it does,
// and everything that it receives goes to the file named by its first argument.
import { spawn } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const log = process.argv[2];
const record = (entry) => appendFileSync(log, `${JSON.stringify({ pid: process.pid, ...entry })}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const update = (fields) => send({ method: 'session/update', params: { sessionId: 's', update: fields } });
const say = (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
const models = {
  id: 'model',
  name: 'Model',
  category: 'model',
  type: 'select',
  currentValue: 'acme/small',
  options: ['acme/small', 'acme/large', 'other/huge'].map((value) => ({ value, name: value })),
};
let onAnswer;
let onCancel;
let turns = 0;

const METHODS = {
  initialize: () => ({ protocolVersion: 1 }),
  'session/new': () => ({ sessionId: 's', configOptions: [models] }),
  'session/set_config_option': () => ({ configOptions: [models] }),
  'session/cancel': () => onCancel?.(),
  async 'session/prompt'({ prompt: [{ text }] }) {
    const message = text.split('## Message from the user\n\n').at(-1);
    if (message.includes('crash')) {
      process.stderr.write('out of cheese\n');
      process.exit(3);
    }
    if (message.includes('meet')) await meet();
    if (message.includes('delete')) await askPermission();
    if (/hang|ignore/.test(message)) {
      record({
        helper: spawn(process.execPath, ['-e', 'setTimeout(() => {}, 1e5)'], { detached: true }).pid,
      });
      say('Working on it\n');
      await new Promise((resolve) => (onCancel = message.includes('hang') ? resolve : undefined));
      return { stopReason: 'cancelled' };
    }
    for (const piece of `Heard: ${message}`.match(/[^]{1,7}/g)) say(piece);
    update({
      sessionUpdate: 'usage_update',
      used: 1,
      size: 9,
      cost: { amount: ++turns * 0.25, currency: 'USD' },
    });
    return { stopReason: 'end_turn', usage: { inputTokens: 1200, outputTokens: 34, totalTokens: 1234 } };
  },
};

/** Ends only if a second agent runs at the same time. */
async function meet() {
  say('Waiting ');
  record({ arrived: true });
  while (readFileSync(log, 'utf8').match(/"arrived"/g).length < 2) await sleep(20);
  say('over.\n');
}

async function askPermission() {
  const options = [
    { optionId: 'yes', kind: 'allow_once', name: 'Allow' },
    { optionId: 'no', kind: 'reject_once', name: 'Deny' },
  ];
  const toolCall = { toolCallId: 't', title: 'Tidy up', rawInput: { command: 'rm -r build\recho hello' } };
  send({ id: 'ask', method: 'session/request_permission', params: { sessionId: 's', toolCall, options } });
  const { outcome } = await new Promise((resolve) => (onAnswer = resolve));
  say(`Permission: ${outcome.optionId ?? outcome.outcome}\n`);
}

createInterface(process.stdin).on('line', async (line) => {
  const { id, method, params, result } = JSON.parse(line);
  record({ method, params, result });
  if (!method) return onAnswer(result);
  const answer = await METHODS[method](params);
  if (id !== undefined) send({ id, result: answer });
});
