import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const MODEL_PORT = 8099;

/**
 * A model on loopback that plays `steps` in order: `{ text }` answers, and `{ tool, input }` calls the offered
 * tool whose name ends in `tool`. It speaks the chat completions and the responses API, and reports 1,000 tokens
 * in and 50 out for each answer.
 */
export function startScriptedModel(steps, onRequest) {
  const remaining = [...steps];
  let turn = 0;
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end();
    const body = await json(request);
    const tools = offeredTools(body);
    // Requests without tools are a host's own chores, such as naming the session.
    if (tools.length > 0) onRequest(body);
    const step = (tools.length > 0 && remaining.shift()) || { text: 'Done.' };
    const tool = step.tool && tools.find(({ name }) => name.endsWith(step.tool));
    const reply = tool
      ? { call: { ...tool, arguments: JSON.stringify(step.input ?? {}) } }
      : { text: step.text ?? `The host offered no tool named ${step.tool}.` };
    const events = (request.url.endsWith('/responses') ? responseEvents : chatEvents)(
      reply,
      `turn_${++turn}`,
    );
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(
      events.map((event) => `data: ${event === '[DONE]' ? event : JSON.stringify(event)}\n\n`).join(''),
    );
  });
  return new Promise((resolve) => server.listen(MODEL_PORT, '127.0.0.1', () => resolve(server)));
}

function offeredTools({ tools = [] }) {
  return tools.flatMap((tool) =>
    tool.type === 'namespace'
      ? tool.tools.map(({ name }) => ({ name, namespace: tool.name }))
      : { name: tool.function?.name ?? tool.name ?? tool.type },
  );
}

function chatEvents({ text, call }, id) {
  const chunk = (delta, reason) => ({
    id,
    object: 'chat.completion.chunk',
    created: 0,
    model: 'm',
    choices: [{ index: 0, delta, finish_reason: reason }],
  });
  const content = call
    ? { tool_calls: [{ index: 0, id, type: 'function', function: call }] }
    : { content: text };
  const usage = { prompt_tokens: 1000, completion_tokens: 50, total_tokens: 1050 };
  const last = { ...chunk({}, call ? 'tool_calls' : 'stop'), usage };
  return [chunk({ role: 'assistant', ...content }, null), last, '[DONE]'];
}

function responseEvents({ text, call }, id) {
  const item = call
    ? { type: 'function_call', call_id: id, ...call }
    : { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text }] };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    {
      type: 'response.completed',
      response: { id, usage: { input_tokens: 1000, output_tokens: 50, total_tokens: 1050 } },
    },
  ];
}
