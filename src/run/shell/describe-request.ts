import type { PermissionOption, RequestPermissionRequest, ToolCallUpdate } from '@agentclientprotocol/sdk';

export interface PermissionRequest {
  title: string;
  /** The command or other input in full. The title is the model's own wording, and may leave things out. */
  details: string[];
  options: PermissionOption[];
}

export function describeRequest({ toolCall, options }: RequestPermissionRequest): PermissionRequest {
  return { title: toolCall.title ?? toolCall.kind ?? 'use a tool', details: detailsOf(toolCall), options };
}

function detailsOf({ rawInput, locations, content }: ToolCallUpdate): string[] {
  const text = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  const input = Object.entries(typeof rawInput === 'object' ? (rawInput ?? {}) : { input: rawInput })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${text(value)}`);
  if (input.length > 0) return input;
  const edits = (content ?? []).flatMap((part) =>
    part.type === 'diff' ? `${part.path}: ${part.newText}` : [],
  );
  return edits.length > 0 ? edits : (locations ?? []).map(({ path }) => `file: ${path}`);
}
