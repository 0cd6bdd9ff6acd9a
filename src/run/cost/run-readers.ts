import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import * as z from 'zod/mini';
import { readIfPresent } from '../../files.ts';
import { plainText } from '../../text.ts';
import type { Usage } from './usage.ts';

/** Learns what one unattended run of a host used. Input counts cached tokens, and output counts reasoning. */
export interface RunReader {
  /** The flag that makes the host report, and its value. */
  args: [flag: string, ...value: string[]];
  /** What a person should see of one line of the host's output. */
  read(line: string): string | undefined;
  /** Called once, when the host has ended. */
  finish(): Usage | undefined;
}

const count = z._default(z.int().check(z.nonnegative()), 0);
const anyEvent = z.object({ type: z.string() });

const copilotStatistics = z.object({
  modelMetrics: z.record(
    z.string(),
    z.object({ usage: z.object({ inputTokens: count, outputTokens: count }) }),
  ),
});

export function copilotReader(): RunReader {
  const file = path.join(tmpdir(), `squad-usage-${randomUUID()}.json`);
  return {
    args: ['--usage-output-file', file],
    read: (line) => line,
    finish() {
      const statistics = copilotStatistics.safeParse(jsonIn(plainText(readIfPresent(file)))).data;
      fs.rmSync(file, { force: true });
      return totalOf(Object.values(statistics?.modelMetrics ?? {}).map(({ usage }) => usage));
    },
  };
}

const openCodeEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), part: z.object({ text: z.string() }) }),
  z.object({
    type: z.literal('tool_use'),
    part: z.object({
      tool: z.string(),
      state: z.object({ title: z.optional(z.string()), error: z.optional(z.string()) }),
    }),
  }),
  z.object({
    type: z.literal('step_finish'),
    part: z.object({
      cost: z.number(),
      tokens: z.object({
        input: count,
        output: count,
        reasoning: count,
        cache: z.object({ read: count, write: count }),
      }),
    }),
  }),
  z.object({ type: z.literal('error'), error: z.object({ data: z.object({ message: z.string() }) }) }),
]);

export function openCodeReader(): RunReader {
  return eventReader(['--format', 'json'], openCodeEvent, (event) => {
    if (event.type === 'error') return event.error.data.message;
    if (event.type === 'text') return event.part.text;
    if (event.type === 'tool_use') {
      const { tool, state } = event.part;
      return `· ${tool} ${state.error ?? state.title ?? ''}`;
    }
    const { input, output, reasoning, cache } = event.part.tokens;
    return {
      inputTokens: input + cache.read + cache.write,
      outputTokens: output + reasoning,
      cost: event.part.cost,
    };
  });
}

const optionalText = z.optional(z.string());
const codexEvent = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('item.completed'),
    item: z.object({
      type: z.string(),
      text: optionalText,
      message: optionalText,
      command: optionalText,
      tool: optionalText,
    }),
  }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({ input_tokens: count, output_tokens: count }),
  }),
  z.object({ type: z.literal('error'), message: z.string() }),
]);

export function codexReader(): RunReader {
  return eventReader(['--json'], codexEvent, (event) => {
    if (event.type === 'error') return event.message;
    if (event.type === 'turn.completed')
      return { inputTokens: event.usage.input_tokens, outputTokens: event.usage.output_tokens };
    const { type, text, message, command, tool } = event.item;
    return text ?? message ?? `· ${command ?? tool ?? type.replaceAll('_', ' ')}`;
  });
}

/** For a host that prints one JSON event a line. `interpret` gives text to show, or usage to add. */
function eventReader<Event>(
  args: RunReader['args'],
  known: z.ZodMiniType<Event>,
  interpret: (event: Event) => string | Usage,
): RunReader {
  const usages: Usage[] = [];
  return {
    args,
    read(line) {
      const value = jsonIn(line);
      const event = known.safeParse(value);
      if (!event.success) {
        // Other events are bookkeeping. An error is shown whatever its form.
        const type = anyEvent.safeParse(value).data?.type;
        return type === undefined || type === 'error' ? line : undefined;
      }
      const meaning = interpret(event.data);
      if (typeof meaning === 'string') return meaning;
      usages.push(meaning);
      return undefined;
    },
    finish: () => totalOf(usages),
  };
}

function totalOf(usages: Usage[]): Usage | undefined {
  if (usages.length === 0) return undefined;
  return usages.reduce((total, usage) => ({
    inputTokens: total.inputTokens + usage.inputTokens,
    outputTokens: total.outputTokens + usage.outputTokens,
    cost: usage.cost === undefined ? total.cost : (total.cost ?? 0) + usage.cost,
  }));
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
