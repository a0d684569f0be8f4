// Times are milliseconds since 1970. Nothing here reads the clock, the time zone or the locale.

const MONTHS = 'janfebmaraprmayjunjulaugsepoctnovdec';
/** Journals and klog print no year. Such a time is kept in this leap year until the capture's own is known. */
const NO_YEAR = 1972;
const ZONE_HOURS: Record<string, number> = {
  WEST: 1,
  BST: 1,
  CET: 1,
  CEST: 2,
  EET: 2,
  SAST: 2,
  EEST: 3,
  MSK: 3,
  IST: 5.5,
  SGT: 8,
  HKT: 8,
  JST: 9,
  KST: 9,
  AEST: 10,
  AEDT: 11,
  NZST: 12,
  NZDT: 13,
  EDT: -4,
  EST: -5,
  CDT: -5,
  CST: -6,
  MDT: -6,
  MST: -7,
  PDT: -7,
  PST: -8,
};
const CLOCK = String.raw`(?<hour>\d\d?):(?<minute>\d\d):(?<second>\d\d)(?:[.,]\d{1,9})?(?: (?<half>[AP]M))?`;
const ZONE = String.raw`(?: ?(?<zone>Z|[+-]\d\d(?::?\d\d)?|UTC|GMT|[A-Z]{1,3}T|MSK)\b)?`;
const WEEKDAY = '(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? ';
const MONTH = '(?<month>Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}';
const WITH_YEAR = [
  String.raw`(?<year>\d{4})[-/](?<month>\d\d)[-/](?<day>\d\d)[T ]${CLOCK}${ZONE}`,
  String.raw`${WEEKDAY}${MONTH} {1,2}(?<day>\d\d?) ${CLOCK}${ZONE} (?<year>\d{4})`,
  String.raw`${WEEKDAY} ?(?<day>\d\d?) ${MONTH} (?<year>\d{4}) {1,2}${CLOCK}${ZONE}`,
  String.raw`${WEEKDAY}${MONTH} (?<day>\d\d?), (?<year>\d{4}) ${CLOCK}${ZONE}`,
].map((source) => new RegExp(source));
const WITHOUT_YEAR = [
  String.raw`^${MONTH} {1,2}(?<day>\d\d?) ${CLOCK}`,
  String.raw`^[IWEF](?<month>\d\d)(?<day>\d\d) ${CLOCK}`,
].map((source) => new RegExp(source));
/** What container runtimes write, and so nearly every line of a large capture. */
const UTC_STAMP = /^(20\d\d-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d{1,9})?Z /;

function offsetHours(zone = ''): number {
  const digits = /^([+-])(\d\d):?(\d\d)?$/.exec(zone);
  if (!digits) return ZONE_HOURS[zone] ?? 0;
  return (digits[1] === '-' ? -1 : 1) * (Number(digits[2]) + Number(digits[3] ?? 0) / 60);
}

function timeOf({
  year,
  month = '',
  day,
  hour,
  minute,
  second,
  half,
  zone,
}: Record<string, string | undefined>): number | undefined {
  const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.toLowerCase()) / 3;
  if (monthIndex > 11 || (year !== undefined && (Number(year) < 2000 || Number(year) > 2200))) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === 'PM' ? 12 : 0) : Number(hour);
  const local = Date.UTC(Number(year ?? NO_YEAR), monthIndex, Number(day), hours, Number(minute), Number(second));
  return local - offsetHours(zone) * 3_600_000;
}

/** The first full date and time in the text, with the part of the text that spelled it. */
export function findTime(text: string): { time: number; written: string } | undefined {
  for (const form of WITH_YEAR) {
    const match = form.exec(text);
    const time = match?.groups && timeOf(match.groups);
    if (match && time) return { time, written: match[0] };
  }
  return undefined;
}

let lastParsed: { text?: string; time?: number } = {};

export function parseTime(text: string | undefined): number | undefined {
  if (!text) return undefined;
  // Neighbouring fields very often hold the same time.
  if (text !== lastParsed.text)
    lastParsed = {
      text,
      time:
        text.length === 20 && text[19] === 'Z' && text[0] === '2'
          ? Date.parse(text) || undefined
          : findTime(text)?.time,
    };
  return lastParsed.time;
}

/** When a log line was written. The result may lack its year: see `withYear`. */
export function logTime(line: string): number | undefined {
  const utc = UTC_STAMP.exec(line)?.[1];
  if (utc) return parseTime(`${utc}Z`);
  const stamped = /^(?:\[?\d{4}[-/]|[A-Z][a-z]{2,5}day )|\b(?:time|ts|timestamp)"?[=:] ?"?\d{4}-/.exec(
    line.slice(0, 120),
  );
  if (stamped) return findTime(line.slice(stamped.index, stamped.index + 64))?.time;
  for (const form of WITHOUT_YEAR) {
    const groups = form.exec(line)?.groups;
    if (groups) return timeOf(groups);
  }
  return undefined;
}

export const lacksYear = (time: number): boolean => time < Date.UTC(NO_YEAR + 2, 0);

/** Gives a time without a year the one that puts it nearest to `now`. Other times stay as they are. */
export function withYear(time: number, now: number | undefined): number {
  if (now === undefined || !lacksYear(time)) return time;
  const year = new Date(now).getUTCFullYear();
  const dated = [year - 1, year, year + 1].map((each) => new Date(time).setUTCFullYear(each));
  return dated.reduce((best, each) => (Math.abs(each - now) < Math.abs(best - now) ? each : best));
}

/** Undefined unless both are known, and both have a year or both lack one. */
export function secondsBetween(earlier: number | undefined, later: number | undefined): number | undefined {
  if (earlier === undefined || later === undefined || lacksYear(earlier) !== lacksYear(later)) return undefined;
  return (later - earlier) / 1000;
}

/** The time in a name such as `pre-v134-a-20260714-093000` or `node-2025-12-04_09_15_57`. */
export function timeInName(name: string): number | undefined {
  const groups =
    /(?<!\d)(?<year>20\d\d)-?(?<month>[01]\d)-?(?<day>[0-3]\d)[-_T](?<hour>[0-2]\d)[-_:]?(?<minute>[0-5]\d)[-_:]?(?<second>[0-5]\d)?(?!\d)/.exec(
      name,
    )?.groups;
  return groups && timeOf({ ...groups, second: groups.second ?? '0' });
}

const UNIT_SECONDS: Record<string, number> = { y: 31_536_000, d: 86_400, h: 3600, m: 60, s: 1 };

/** Seconds in an age as kubectl prints it, such as `4d19h`. */
export function parseAge(text: string | undefined): number | undefined {
  const match = text ? /^(\d+)([ydhms])(?:(\d+)([dhms]))?(?:(\d+)s)?(?= |$)/.exec(text) : null;
  if (!match) return undefined;
  const [, first, unit = '', second = 0, secondUnit = 's', third = 0] = match;
  return Number(first) * (UNIT_SECONDS[unit] ?? 0) + Number(second) * (UNIT_SECONDS[secondUnit] ?? 0) + Number(third);
}

export function formatTime(time: number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}
