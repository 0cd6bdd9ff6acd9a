import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import type { Workspace } from './backends/workspace.ts';
import { listing, UsageError } from './errors.ts';
import { problemsOf } from './text.ts';

z.config(english());

/** Something that Squad does, defined once. The CLI, the MCP server and the SDK all call it. */
export type Operation<Input extends z.ZodMiniType, Result> = ((
  workspace: Workspace,
  ...input: Record<string, never> extends z.input<Input> ? [input?: z.input<Input>] : [input: z.input<Input>]
) => Promise<Result>) & { input: Input };

export function defineOperation<Input extends z.ZodMiniType, Result>(
  input: Input,
  run: (workspace: Workspace, input: z.output<Input>) => Promise<Result>,
): Operation<Input, Result> {
  const operation = async (workspace: Workspace, given: unknown = {}): Promise<Result> => {
    const checked = input.safeParse(given);
    if (!checked.success) throw new UsageError(listing('Invalid input:', problemsOf(checked.error)));
    return run(workspace, checked.data);
  };
  return Object.assign(operation, { input });
}
