import Papa from 'papaparse';

/** In order of preference: a comma is the likeliest to be part of a value. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 200;
const SAMPLE_CHARACTERS = 200_000;

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** A signed amount, or a dash that stands for a blank. Neither can compute anything. */
const SIGNED_NUMBER =
  /^\s*(?:-+|[+-] ?\p{Sc}? ?[.,]?\d[\d.,'’\s]{0,40}(?:e[+-]?\d+)?\s?(?:[%\p{Sc}]|[A-Z]{3})?)\s*$/u;

/** People type a space after the comma, which would stop a quote from opening a field. */
function closeUpQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  const field = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*") *(?=[${delimiter}]|$)`, 'gm');
  return text.replace(field, '$1$2');
}

const split = (text: string, delimiter: string, config: Papa.ParseConfig = {}) =>
  Papa.parse<string[]>(closeUpQuotes(text, delimiter), { ...config, delimiter, newline: '\n' });

/** The delimiter under which the most rows agree on a width. Titles above the header defeat Papa's guess. */
function findDelimiter(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  // One column of numbers such as 1,50 has commas on every line but the header's.
  const [header = '', ...lines] = sample.split('\n', SAMPLE_ROWS).filter((line) => line.trim());
  const amount = /^[^,;\t|\d"]{0,4}\d[\d. ]{0,20}(,\d{1,9}){0,4}[^,;\t|\d]{0,4}$/;
  if (!/[,;\t|]/.test(header) && lines.every((line) => amount.test(line))) {
    return lines.some((line) => line.includes(',')) ? ';' : ',';
  }
  let best = { delimiter: ',', score: 0 };
  for (const delimiter of DELIMITERS) {
    const { data, errors } = split(sample, delimiter, { preview: SAMPLE_ROWS });
    const rows = data.filter((row) => row.length > 1 || row[0]?.trim());
    const widths = new Map<number, number>();
    for (const { length } of rows)
      if (length > 1) widths.set(length, (widths.get(length) ?? 0) + 1);
    const divided = rows.filter(({ length }) => length > 1).length;
    const agreeing = Math.max(0, ...widths.values());
    const score = (divided + agreeing / 4) / rows.length / (errors.length > 0 ? 1.5 : 1);
    if (score > best.score && (delimiter === ',' || agreeing > rows.length / 4)) {
      best = { delimiter, score };
    }
  }
  return best.delimiter;
}

/** Undoes what keeps a spreadsheet from reading a cell as a formula or a number: `'=x` and `="007"`. */
function unguard(cell: string): string {
  if (cell.startsWith('="') && /^="[^"]*"$/.test(cell)) return cell.slice(2, -1);
  return cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
}

/** Every line of delimited text, empty ones too. Throws, naming the line, at a quote that would swallow rows. */
export function parseCsv(content: string): { rows: string[][]; delimiter: string } {
  const whole = content.replace(/^\ufeff/, '').replace(/\r+\n?/g, '\n');
  const declared = /^"?sep=([,;|\t])"?[,;|\t]*\n/i.exec(whole);
  const text = whole.slice(declared?.[0].length).replace(/\n$/, '');
  const delimiter = declared?.[1] ?? findDelimiter(text);
  let { data: rows, errors } = split(text, delimiter);
  // Tab-separated files are often written with no quoting at all.
  if (errors.length > 0 && delimiter === '\t') {
    ({ data: rows, errors } = split(text, delimiter, { fastMode: true }));
  }
  if (errors[0]) {
    const line = whole.slice(0, errors[0].index).split('\n').length;
    throw new Error(
      `The quote that opens a value on line ${line} is not closed properly. Close it, and double any quote inside the value.`,
    );
  }
  if (text.includes("'") || text.includes('="')) rows = rows.map((row) => row.map(unguard));
  return { rows, delimiter };
}

type Value = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function writeCsv(rows: readonly (readonly Value[])[], delimiter = ','): string {
  const field = (value: Value) => {
    const text = String(value ?? '');
    const formula = typeof value === 'string' && FORMULA.test(text) && !SIGNED_NUMBER.test(text);
    const safe = formula ? `'${text}` : text;
    const quoted = /["\n\r\t;]/.test(safe) || safe.includes(delimiter);
    return quoted ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  return rows.map((row) => `${row.map(field).join(delimiter)}\n`).join('');
}
