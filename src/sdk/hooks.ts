export { checkHooks, type HookProblem } from '../hooks/check-hooks.ts';
export { installHooks, uninstallHooks } from '../hooks/install-hooks.ts';
export { findMemoryConflicts, rescueMemory, type MemoryConflict } from '../hooks/rescue.ts';
