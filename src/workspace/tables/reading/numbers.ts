export type DecimalMark = '.' | ',';

/** A number as it was written. `dot` and `comma` are its value if that sign is the decimal mark. */
export interface Amount {
  dot?: number;
  comma?: number;
  /** A currency, a percent sign or a unit of measure; '' if there is none. */
  unit: string;
}

const CODES =
  'USD|EUR|GBP|CHF|JPY|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|INR|CNY|RMB|HKD|SGD|BRL|MXN|ZAR|KRW|TRY|RUB|AED|ILS';
const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|${CODES}|[Kk]r\.?|S?Fr\.|Rs\.?|zł|Kč`;
const MEASURE =
  /^(%|‰|°[CF]?|[kmµ]?g|[kcm]?m[23]?|[mc]?l|lbs?|oz|ft|in|mi|h|hrs?|min|s|[kM]?Wh?|[kMGT]B|円|元)$/;
const IS_CURRENCY = new RegExp(`^(?:${CURRENCY})$`, 'u');
const AMOUNT = new RegExp(
  String.raw`^([+-]?) ?(${CURRENCY})? ?([+-]?)([.,]?\d(?:[\d.,' ]*\d)?(?:[eE][+-]?\d{1,3}(?!\w))?)(?:[.,]-{0,2})?(-?)( ?)([^\d\s.,:/(+-][^\s]{0,11})?$`,
  'u',
);
const FOOTNOTES = /(?<=[\d%)])(?:\s*(?:\[[^\]]{1,12}\]|[*†‡§]+)|[¹²³⁰-⁹]+)+$/;

const shapes = (mark: string, group: string) =>
  new RegExp(
    String.raw`^(?:\d*|[1-9]\d{0,2}(?:[${group}' ]\d{3})+|[1-9]\d?(?:[${group}]\d\d)+[${group}]\d{3})(?:[${mark}]\d+)?(?:[eE][+-]?\d+)?$`,
  );
const [WITH_DOT, WITH_COMMA] = [shapes('.', ','), shapes(',', '.')];
const PLAIN = /^-?\d+(?:\.\d+)?$/;

export function parseAmount(written: string): Amount | undefined {
  if (PLAIN.test(written)) {
    const dot = Number(written);
    const point = written.indexOf('.');
    if (point < 0) return { dot, comma: dot, unit: '' };
    if (written.length - point !== 4) return { dot, unit: '' };
  }
  if (written.length > 48) return undefined;
  const text = written
    .replace(FOOTNOTES, '')
    .normalize('NFKC')
    .replace(/[−–—‒‐]/g, '-')
    .replace(/[’`]/g, "'")
    .replace(/^'/, '');
  // Accountants put a loss in brackets, with the currency inside them or out.
  const bracketed = /^([^\d(]{0,4})\((.+)\)([^\d)]{0,4})$/.exec(text);
  const match = AMOUNT.exec(bracketed ? bracketed.slice(1).join('') : text);
  if (!match) return undefined;
  const [, before, currency, after, digits = '', trailing, space, suffix = ''] = match;
  const booked = /^(CR|DR)$/i.test(suffix);
  const word = space !== '' && /^\p{L}+$/u.test(suffix) && !/^[ap]m$/i.test(suffix);
  if (suffix && !(booked || word || MEASURE.test(suffix) || IS_CURRENCY.test(suffix))) return;
  const negative = bracketed || [before, after, trailing].includes('-') || /^DR$/i.test(suffix);
  const value = (plain: string) => (negative ? 0 - Number(plain) : Number(plain));
  const dot = WITH_DOT.test(digits) ? value(digits.replace(/[,' ]/g, '')) : undefined;
  const comma = WITH_COMMA.test(digits)
    ? value(digits.replace(/[.' ]/g, '').replace(',', '.'))
    : undefined;
  if (!Number.isFinite(dot ?? comma)) return undefined;
  return { dot, comma, unit: [currency, booked ? '' : suffix].filter(Boolean).join(' ') };
}

export const valueOf = (amount: Amount, mark: DecimalMark): number | undefined =>
  mark === '.' ? (amount.dot ?? amount.comma) : (amount.comma ?? amount.dot);

/** The number in `25 lost`, `3rd`, `2004-05` or `120 (est.)`, and none in a score such as `2-1` or a time. */
export function leadingNumber(text: string, mark: DecimalMark): number | undefined {
  const start = /^[^\p{L}\d]{0,3}\d(?:[\d.,]*\d)?(?=$|(?:st|nd|rd|th)\b|\s?[\p{L}\p{Sc}%(]|\s\D)/u;
  const season = /^(\d{4}) ?[-–/] ?(\d\d){1,2}$/.exec(text)?.[1];
  const amount = parseAmount(season ?? text) ?? parseAmount(start.exec(text)?.[0] ?? '');
  return amount && valueOf(amount, mark);
}

export function decimalsOf(value: number): number {
  let decimals = 0;
  for (let scale = 1; decimals < 12 && Math.round(value * scale) / scale !== value; scale *= 10) {
    decimals++;
  }
  return decimals;
}
