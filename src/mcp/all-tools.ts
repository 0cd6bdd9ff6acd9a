import type { Tool } from './tool.ts';

export const TOOLS: readonly Tool[] = Object.values(
  import.meta.glob<Tool[]>('./tools/*.ts', { import: 'default', eager: true }),
).flat();
