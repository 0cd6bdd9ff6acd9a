import type * as z from 'zod/mini';
import type { Workspace } from '../backends/workspace.ts';

export interface Tool<Input extends z.ZodMiniType = z.ZodMiniType> {
  /** `[a-z][a-z0-9_]*` and at most 38 characters, or some hosts drop the tool. */
  name: string;
  description: string;
  input: Input;
  /** Some hosts run a read-only tool without asking. */
  readOnly?: boolean;
  /** Put before the cause of a failure, as in `Failed to write state`. */
  failure?: string;
  run(workspace: Workspace, input: z.output<Input>): Promise<string>;
}

export function defineTool<Input extends z.ZodMiniType>(tool: Tool<Input>): Tool {
  return tool;
}
