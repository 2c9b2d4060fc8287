import { monthNamed } from '../../../formats/months';

export type DateOrder = 'day' | 'month';

/** A date as it was written. `day` and `month` are its ISO form if that part comes first. */
export interface WrittenDate {
  day?: string;
  month?: string;
  /** Dots are not used where the month comes first. */
  dotted?: boolean;
}

const two = (part: number | string) => String(part).padStart(2, '0');

function iso(written = '', month: number | string = 0, day: number | string = 0) {
  // As in spreadsheets, a two-digit year is the one nearest to our own time.
  const year = Number(written) + (written.length > 2 ? 0 : Number(written) < 50 ? 2000 : 1900);
  const date = new Date(Date.UTC(year, Number(month) - 1, Number(day)));
  const real = date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day);
  return real && year >= 1000 ? `${year}-${two(month)}-${two(day)}` : undefined;
}

const both = (date: string | undefined) => (date ? { day: date, month: date } : undefined);

const YEAR_FIRST = /^(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)[.日일]?$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const WEEKDAY = /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |\p{L}+\.?, (?=\d\d?\D))/iu;
const DAY_NAME =
  /^(\d\d?)(?:st|nd|rd|th|er)?[-/. ]*(?:de |of )?(\p{L}{3,})[-/., ]*(?:de )?'?(\d{4}|\d\d)$/iu;
const NAME_DAY = /^(\p{L}{3,})[-/. ]*(\d\d?)(?:st|nd|rd|th)?[-/, ]+'?(\d{4}|\d\d)$/iu;
const YEAR_NAME = /^(\d{4})[-/ ](\p{L}{3,})\.?[-/ ](\d\d?)$/u;
const NAME_YEAR = /^(\p{L}{3,})\.?[-, ]+(\d{4})$/u;
const TIME =
  /(?:T|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;

function parseDay(text: string): WrittenDate | undefined {
  let parts = YEAR_FIRST.exec(text);
  if (parts) return both(iso(parts[1], parts[2], parts[3]));
  if ((parts = YEAR_LAST.exec(text))) {
    const [, first = '', separator, second = '', year = ''] = parts;
    // 1.2.10 is a version.
    if (separator === '.' && year.length === 2 && first.length + second.length < 4) return;
    const [day, month] = [iso(year, second, first), iso(year, first, second)];
    return (day ?? month) ? { day, month, dotted: separator === '.' } : undefined;
  }
  if ((parts = DAY_NAME.exec(text)))
    return both(iso(parts[3], monthNamed(parts[2] ?? ''), parts[1]));
  if ((parts = NAME_DAY.exec(text)))
    return both(iso(parts[3], monthNamed(parts[1] ?? ''), parts[2]));
  if ((parts = YEAR_NAME.exec(text)))
    return both(iso(parts[1], monthNamed(parts[2] ?? ''), parts[3]));
  if ((parts = NAME_YEAR.exec(text))) {
    return both(iso(parts[2], monthNamed(parts[1] ?? ''), 1)?.slice(0, 7));
  }
  return WEEKDAY.test(text) ? parseDay(text.replace(WEEKDAY, '')) : undefined;
}

function clock([, hours, minutes, seconds = '00', fraction = '', half, zone = '']: string[]) {
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = /[1-9]/.test(zone)
    ? `${zone.slice(0, 3)}:${two(zone.slice(3).replace(':', ''))}`
    : '';
  const rest = /[1-9]/.test(fraction) ? fraction.replace(',', '.') : '';
  return ` ${two(hour)}:${minutes}:${seconds}${rest}${offset}`;
}

export function parseDate(written: string): WrittenDate | undefined {
  if (written.length < 6 || written.length > 60) return undefined;
  const text = written.replace(/(\s*\[[^\]]{1,12}\]|[*†‡])+$/, '').replace(/[–‐‑]/g, '-');
  const time = text.includes(':') ? TIME.exec(text) : null;
  const date = parseDay(time ? text.slice(0, time.index) : text);
  if (!date || !time) return date;
  const suffix = clock(time);
  return { ...date, day: date.day && date.day + suffix, month: date.month && date.month + suffix };
}

/** 20240403, or a spreadsheet's count of days. Only a header can tell these from other numbers. */
export function parseDateNumber(text: string): WrittenDate | undefined {
  const parts = /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(text);
  if (parts) return both(iso(parts[1], parts[2], parts[3]));
  if (!/^[2-6]\d{4}(\.\d+)?$/.test(text)) return undefined;
  const stamp = new Date(Date.UTC(1899, 11, 30) + Math.round(Number(text) * 86_400) * 1000);
  return both(stamp.toISOString().slice(0, 19).replace('T', ' '));
}

export const dateOf = (date: WrittenDate, order: DateOrder): string | undefined =>
  order === 'day' ? (date.day ?? date.month) : (date.month ?? date.day);
