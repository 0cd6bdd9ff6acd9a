import { UsageError } from '../errors.ts';
import { DAY_SPELLINGS, hasYear, MONTHS } from '../merge/day-spellings.ts';
import { plural } from '../text.ts';

const UNIT_MS = { minute: 60_000, hour: 3_600_000, day: 86_400_000, week: 604_800_000 };
const SPELLINGS = DAY_SPELLINGS.map((spelling) => new RegExp(spelling, 'i'));

/** The first date in `text`, as `YYYY-MM-DD`. A spelling such as 01/02/2031 is ambiguous, so it is no date. */
export function findDay(text: string): string | undefined {
  for (const spelling of hasYear(text) ? SPELLINGS : []) {
    const days = daysSpelt(spelling, text);
    if (days.length === 1) return days[0];
  }
  return undefined;
}

/** Says that the first of these entries whose only date is ambiguous counts as undated. */
export function unclearDateWarning(
  key: string,
  entries: { title: string; date?: string }[],
): string | undefined {
  for (const { title, date } of entries) {
    const days = date ? [] : daysSpelt(SPELLINGS.at(-1)!, title);
    if (days.length > 1)
      return `"${title}" in ${key} counts as undated, since it could mean ${days.join(' or ')}. Write one of those.`;
  }
  return undefined;
}

/** Every real day that the first match can mean. */
function daysSpelt(spelling: RegExp, text: string): string[] {
  const { year, month, day, first, second } = spelling.exec(text)?.groups ?? {};
  if (!year) return [];
  const readings = month
    ? [[month, day]]
    : [
        [first, second],
        [second, first],
      ];
  const days = readings.flatMap(([inYear, inMonth]) => {
    const monthIndex = /\d/.test(inYear!)
      ? Number(inYear) - 1
      : MONTHS.findIndex((name) => name.startsWith(inYear!.toLowerCase()));
    const date = new Date(Date.UTC(Number(year), monthIndex, Number(inMonth)));
    return date.getUTCMonth() === monthIndex ? dayOf(date) : [];
  });
  return [...new Set(days)];
}

/** Days are UTC, as in every entry that Squad writes. */
export function dayOf(date: Date): string {
  return date.toISOString().slice(0, 10);
}

/** A day, a time or an age, as the moment it names. A whole day gives its last moment. */
export function parseMoment(text: string): Date | undefined {
  const given = text.trim().toLowerCase();
  if (given === 'now' || given === 'today') return new Date();
  if (given === 'yesterday') return parseMoment(dayOf(new Date(Date.now() - UNIT_MS.day)));
  const [, count, letter] =
    /^(\d{1,4})[ .]?(?=([mhdw]))(?:min|[hdw]|(?:minute|hour|day|week)s?)(?:[ .]ago)?$/.exec(given) ?? [];
  const unit = letter && Object.entries(UNIT_MS).find(([name]) => name.startsWith(letter));
  if (unit) return new Date(Date.now() - Number(count) * unit[1]);
  const day =
    /^(?:[\d./-]+(?:[t ][\d:.+z -]+)?|[a-z\d.]+[ -][a-z\d,.]+[ -]\d{4})$/.test(given) && findDay(given);
  if (!day) return undefined;
  const [, time, zone = 'Z'] = /[t ](\d\d:[\d:.]+) ?(z|[+-][\d:]+)?$/.exec(given) ?? [];
  if (!time && given.includes(':')) return undefined;
  const moment = new Date(`${day}T${time ?? '23:59:59'}${zone.toUpperCase()}`);
  return Number.isNaN(moment.getTime()) ? undefined : moment;
}

export const DATE_EXAMPLES = '2031-04-05, 2031-04-05T06:07Z, yesterday or "3 days ago"';

export function requireMoment(text: string): Date {
  const moment = parseMoment(text);
  if (!moment) throw new UsageError(`"${text}" is not a clear date. Write it like ${DATE_EXAMPLES}.`);
  return moment;
}

/** How long ago, such as `3 days`. */
export function ageOf(since: string, now: number = Date.now()): string {
  const elapsed = Math.max(now - Date.parse(since), 0);
  if (Number.isNaN(elapsed)) return 'an unknown time';
  const unit = elapsed >= UNIT_MS.day ? 'day' : elapsed >= UNIT_MS.hour ? 'hour' : 'minute';
  return plural(Math.floor(elapsed / UNIT_MS[unit]), unit);
}
