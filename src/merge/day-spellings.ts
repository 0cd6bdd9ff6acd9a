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

/** Any of them, or a day that an agent left open, as in `2031-04-XX`. */
export const ANY_DAY = [String.raw`\d{4}-\d\d-[\dX]{2}`, ...DAY_SPELLINGS]
  .join('|')
  .replace(/\(\?<\w+>/g, '(?:');
