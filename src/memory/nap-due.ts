import type { Snapshot } from '../backends/snapshot.ts';
import { DECISIONS, INBOX, isHistoryKey, isInboxKey } from './memory-kinds.ts';

const [DECISIONS_BYTES, HISTORY_BYTES] = [20_000, 12_000];

/** The files that a nap compacts, each with the size that it may have. */
export async function budgets(snapshot: Snapshot): Promise<[key: string, bytes: number][]> {
  const histories = (await snapshot.files('agents')).filter(({ key }) => isHistoryKey(key));
  return [
    [DECISIONS, DECISIONS_BYTES],
    ...histories.map(({ key }): [string, number] => [key, HISTORY_BYTES]),
  ];
}

export async function inboxKeys(snapshot: Snapshot): Promise<string[]> {
  return (await snapshot.files(INBOX)).map(({ key }) => key).filter(isInboxKey);
}

/** Whether the inbox holds a file, or `decisions.md` or a history is over its budget. */
export async function napIsDue(snapshot: Snapshot): Promise<boolean> {
  const isOver = async ([key, bytes]: [string, number]): Promise<boolean> =>
    ((await snapshot.read(key))?.length ?? 0) > bytes;
  if ((await inboxKeys(snapshot)).length > 0 || (await isOver([DECISIONS, DECISIONS_BYTES]))) return true;
  return (await Promise.all((await budgets(snapshot)).map(isOver))).includes(true);
}
