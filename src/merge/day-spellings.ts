export const MONTHS =
  'january february march april may june july august september october november december'.split(' ');

const MONTH = `(?<month>${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join('|')}|sept)\\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?`;

/** The ways in which people write a day, as patterns. In the last, only the numbers tell which one is the month. */
export const DAY_SPELLINGS = [
  String.raw`(?<!\d)(?<year>(?:19|20)\d\d)[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?!\d)`,
  String.raw`\b${MONTH} ${DAY},? (?<year>\d{4})\b`,
  String.raw`\b${DAY}[ -]${MONTH},?[ -](?<year>\d{4})\b`,
  String.raw`(?<![\d.])(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.](?<year>(?:19|20)\d\d)(?!\d)`,
];

/** Agents sometimes leave the day open, as in `2031-04-XX`. */
const USUAL_DAY = String.raw`\d{4}-\d\d-[\dX]{2}`;
const START_OF_DAY = [String.raw`\d\d?\D|\d{4}[-/.]`, ...MONTHS.map((name) => name.slice(0, 3))].join('|');
const OTHER_DAY = DAY_SPELLINGS.join('|').replace(/\(\?<\w+>/g, '(?:');

/** Every spelling has one. The spellings take milliseconds to compile, so this is asked first. */
export function hasYear(text: string): boolean {
  return /\d{4}/.test(text);
}

/** Tells whether a text has a day, in any spelling, after the pattern `lead`. */
export function dayTest(lead = ''): (text: string) => boolean {
  const after = (pattern: string): RegExp => new RegExp(`${lead}(?:${pattern})`, 'i');
  const [usual, start, other] = [after(USUAL_DAY), after(START_OF_DAY), after(OTHER_DAY)];
  return (text) => usual.test(text) || (hasYear(text) && start.test(text) && other.test(text));
}
