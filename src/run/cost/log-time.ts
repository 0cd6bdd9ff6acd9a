import * as path from 'node:path';

/** A time as it starts the name of a log file. */
export function fileTime(time: Date): string {
  return `${time.toISOString().slice(0, 19).replaceAll(':', '-')}Z`;
}

const STARTING_TIME = /^(\d{4})-?(\d\d)-?(\d\d)(?:[T_ ](\d\d)[-:]?(\d\d)(?:[-:]?(\d\d))?(?:[.\d]*Z)?)?/i;

/** The time in a log's file name, as digits that sort. Names may stop at the minute or the day. */
export function timeInName(key: string): string | undefined {
  const parts = STARTING_TIME.exec(path.posix.basename(key))?.slice(1);
  return parts?.map((part) => part ?? '00').join('');
}

/** What a log's file name says after its time. It starts with the agent. */
export function subjectInName(key: string): string {
  return path.posix.parse(key).name.replace(STARTING_TIME, '');
}
