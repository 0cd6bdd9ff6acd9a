export { checkHooks, type HookProblem } from '../hooks/check-hooks.ts';
export { installHooks, uninstallHooks } from '../hooks/install-hooks.ts';
export { findMemoryConflicts, type MemoryConflict } from '../hooks/memory-conflicts.ts';
export { rescueMemory } from '../hooks/rescue.ts';
