/** Below GitHub's 100 MB limit for one file, so that any accepted value can be pushed. */
export const MAX_VALUE_BYTES: number = 64 << 20;
export const MAX_KEY_DEPTH = 16;
export const MAX_NAME_BYTES = 255;
