// The build puts these in place of two of secretlint's dependencies.

/** The real profiler keeps every mark for ever, and would grow a long-lived server. */
export const secretLintProfiler = { mark(): void {} };

/** The real `debug` opens the terminal as it loads, which takes longer than a write. */
export default function debug(): () => void {
  return () => {};
}
