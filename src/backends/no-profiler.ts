/** Stands in for secretlint's profiler, which keeps every mark for ever and would grow a long-lived server. */
export const secretLintProfiler = { mark(): void {} };
