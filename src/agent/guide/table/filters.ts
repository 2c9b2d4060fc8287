import type { Cell } from '../../../core/tables';
import { monthsIn } from '../../../formats/months';
import { fold } from '../../../formats/nearest';
import { queryTerms, searchTerms, termsOf, wordsOf } from '../../../formats/terms';
import type { Field, Source } from './source';

export interface Filter {
  /** A later filter with the same key replaces this one in a follow-up question. */
  key: string;
  field: Field;
  /** What is compared: the column, or a part of it. */
  subject: string;
  /** Alternatives, as SQL literals. With `partial`, each is a LIKE pattern. */
  values: string[];
  partial?: boolean;
  negated?: boolean;
  /** Set if the values are the ends of a range. */
  operator?: string;
  /** The words of the message that it accounts for. */
  terms: string[];
}

export const literal = (value: Cell): string =>
  typeof value === 'number' ? String(value) : `'${String(value).replaceAll("'", "''")}'`;

export function condition({ subject, values, partial, negated, operator }: Filter): string {
  if (operator) return `${subject} ${operator} ${values.join(' AND ')}`;
  const not = negated ? 'NOT ' : '';
  if (partial) return `${subject} ${not}LIKE ${values.join(` AND ${subject} LIKE `)}`;
  // An empty cell is also "not that value".
  const side = negated ? `COALESCE(${subject}, '')` : subject;
  if (values.length > 1) return `${side} ${not}IN (${values.join(', ')})`;
  return `${side} ${negated ? '!=' : '='} ${values.join()}`;
}

const plainTerms = (text: string) => wordsOf(text).flatMap((word) => termsOf(word).slice(-1));

function valueFilter(
  field: Field,
  message: string,
  structural: Set<string>,
): (Filter & { score: number }) | undefined {
  const said = new Set(wordsOf(message).flatMap(termsOf));
  const telling = new Set(queryTerms(message).keys());
  const values = field.all.map((value) => ({
    value: String(value),
    terms: plainTerms(String(value)),
  }));
  const base = { key: field.sql, field, subject: field.sql };

  const whole = values.filter(({ value, terms }) => {
    if (terms.length === 0 || !terms.every((term) => said.has(term))) return false;
    if (terms.every((term) => structural.has(term))) return false;
    // A value such as "no" or "A" is also a common word, so it needs to be one of few, as written.
    const common = !terms.some((term) => telling.has(term));
    return !common || (field.distinct <= 6 && wordsOf(message).slice(1).includes(value));
  });
  const longest = whole.filter(
    ({ terms }) =>
      !whole.some(
        (other) =>
          other.terms.length > terms.length && terms.every((term) => other.terms.includes(term)),
      ),
  );
  if (longest.length > 0) {
    const terms = longest.flatMap((match) => match.terms);
    const lower = fold(message);
    const ordered = longest.toSorted(
      (a, b) => lower.indexOf(fold(a.value)) - lower.indexOf(fold(b.value)),
    );
    return {
      ...base,
      values: ordered.map(({ value }) => literal(value)),
      terms,
      score: terms.length + 0.5,
    };
  }

  const free = (term: string) => telling.has(term) && !structural.has(term) && term.length > 2;
  const parts = values.map(({ value }) =>
    wordsOf(value).filter((word) => plainTerms(word).every(free)),
  );
  const best = parts.reduce((most, words) => (words.length > most.length ? words : most), []);
  const holders = parts.filter((words) => words.length > 0).length;
  if (best.length === 0 || (holders === values.length && values.length > 1)) return undefined;
  const words = [...new Set(best)];
  return {
    ...base,
    partial: true,
    values: words.map((word) => literal(`%${word}%`)),
    terms: words.flatMap(plainTerms),
    score: words.length,
  };
}

function dateFilters(field: Field, message: string): Filter[] {
  const part = (format: string, found: { value: string; word: string }[]): Filter[] =>
    found.length === 0
      ? []
      : [
          {
            key: format,
            field,
            subject: `strftime('${format}', ${field.sql})`,
            values: [...new Set(found.map(({ value }) => literal(value)))],
            terms: found.flatMap(({ word }) => searchTerms(word)),
          },
        ];
  const matches = (pattern: RegExp) =>
    (message.match(pattern) ?? []).map((word) => ({ word, value: word.padStart(2, '0') }));
  const days = matches(/\b\d{4}-\d\d-\d\d\b/g);
  if (days.length > 0) return part('%Y-%m-%d', days);
  const months = monthsIn(message);
  const beside = months.flatMap(({ word }) =>
    matches(new RegExp(`\\b\\d\\d?(?=\\p{L}{0,2}\\.? ${word})|(?<=${word} )\\d\\d?(?!\\d)`, 'gu')),
  );
  return [
    ...part('%Y', matches(/\b(?:19|20)\d\d\b/g)),
    ...part(
      '%m',
      months.map(({ word, month }) => ({ word, value: String(month).padStart(2, '0') })),
    ),
    ...part('%d', beside),
  ];
}

/** The conditions that a message spells out, found among the table's real values. */
export function findFilters({ table, fields }: Source, message: string): Filter[] {
  const structural = new Set(
    searchTerms([table.name, ...fields.map(({ label }) => label)].join(' ')),
  );
  const said = new Set(searchTerms(message));
  const named = (field: Field) => searchTerms(field.label).some((term) => said.has(term));
  const dates = fields.filter(({ type }) => type === 'date');
  const date = dates.find(named) ?? dates[0];
  const filters = date ? dateFilters(date, message) : [];
  const candidates = fields
    .filter(({ type }) => type === 'text')
    .flatMap((field) => valueFilter(field, message, structural) ?? [])
    .sort((a, b) => b.score - a.score || Number(named(b.field)) - Number(named(a.field)));
  for (const filter of candidates) {
    const spent = filters.flatMap(({ terms }) => terms);
    if (!filter.terms.some((term) => spent.includes(term))) filters.push(filter);
  }
  return filters;
}
