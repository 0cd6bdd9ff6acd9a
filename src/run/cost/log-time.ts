/** A time as it starts the name of a log file. */
export function fileTime(time: Date): string {
  return `${time.toISOString().slice(0, 19).replaceAll(':', '-')}Z`;
}

/** The time in a log's file name, as digits that sort. Names may stop at the minute or the day. */
export function timeInName(key: string): string | undefined {
  const name = key.slice(key.lastIndexOf('/') + 1);
  const parts = /^(\d{4})-?(\d\d)-?(\d\d)(?:[T_ ](\d\d)[-:]?(\d\d)(?:[-:]?(\d\d))?)?/i.exec(name)?.slice(1);
  return parts?.map((part) => part ?? '00').join('');
}
