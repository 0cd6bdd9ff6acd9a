const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs `work` with a signal that fires on Ctrl+C, on a kill and when the terminal closes, so that it can clean up. */
export async function untilStopped<T>(
  work: (signal: AbortSignal) => Promise<T>,
  signals: readonly NodeJS.Signals[] = STOP_SIGNALS,
): Promise<T> {
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  for (const name of signals) process.on(name, stop);
  // Other commands exit at once when their reader goes away. That would leave agents running.
  for (const stream of [process.stdin, process.stdout, process.stderr])
    stream.removeAllListeners('error').on('error', stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of signals) process.off(name, stop);
  }
}
