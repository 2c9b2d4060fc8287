import type { Call, ToolSpec } from '../../core/model';
import { searchTerms } from '../../formats/terms';

/** `possible` is a value that the chat could hold in a form that code cannot see. */
type Origin = 'given' | 'possible' | 'invented';

/** People spell small numbers out. */
const LARGEST_SPELT = 12;
/** A value is often the user's figure in another unit: 5% is 0.05, and 2 km is 2,000. */
const SCALES = [1, 1e2, 1e3, 1e6, 1e9].flatMap((scale) => [scale, 1 / scale]);

/** Each reading of each figure, since either a point or a comma may mark the decimals. */
const figuresIn = (text: string): number[] =>
  (text.match(/\d+(?:(?:[.,'’]|\s(?=\d{3}\b))\d+)*(?:e[+-]?\d+)?|\.\d+/g) ?? [])
    .flatMap((figure) => [
      figure.replace(/[,'’\s]/g, ''),
      figure.replace(/[.'’\s]/g, '').replace(',', '.'),
      ...figure.split(/[,\s]/),
    ])
    .map(Number);

/** True for forms and abbreviations of one word, such as EUR and euro. */
function alike(a: string, b: string): boolean {
  const length = Math.min(4, a.length, b.length);
  return a === b || (length >= 3 && !/\d/.test(a + b) && a.slice(0, length) === b.slice(0, length));
}

const isAmong = (term: string, terms: readonly string[]) =>
  terms.some((other) => alike(term, other));

function originsIn(text: string): (value: unknown) => Origin {
  const terms = [...new Set(searchTerms(text))];
  const figures = figuresIn(text).flatMap((figure) => SCALES.map((scale) => figure * scale));
  return function originOf(value): Origin {
    if (typeof value === 'number') {
      const size = Math.abs(value);
      if (figures.some((figure) => Math.abs(figure - size) <= size * 1e-9)) return 'given';
      return Number.isInteger(size) && size <= LARGEST_SPELT ? 'possible' : 'invented';
    }
    if (typeof value === 'string') {
      const own = searchTerms(value);
      if (own.some((term) => isAmong(term, terms))) return 'given';
      return own.length === 0 && value.trim() ? 'possible' : 'invented';
    }
    if (typeof value !== 'object' || value === null) return 'possible';
    const parts = Object.values(value).map(originOf);
    return (['given', 'possible'] as const).find((origin) => parts.includes(origin)) ?? 'invented';
  };
}

/** How far a request is put in a tool's own words. */
export function kinship(tool: ToolSpec, request: string) {
  const asked = [...new Set(searchTerms(request))];
  const name = [...new Set(tool.name.split(/[._-]/).flatMap(searchTerms))];
  const purpose = [...name, ...searchTerms(tool.description)];
  const all = [...purpose, ...searchTerms(JSON.stringify(tool.schema.properties ?? {}))];
  const count = (terms: string[]) => asked.filter((term) => isAmong(term, terms)).length;
  return {
    /** A word of the name counts three times, one of the description twice, one of a parameter once. */
    score: count(name) + count(purpose) + count(all),
    related: count(purpose) > 0,
    named: name.filter((term) => isAmong(term, asked)).length > name.length / 2,
  };
}

/** The arguments of a call that come from nowhere in the chat: those that it needs, and those that it does not. */
export function madeUp({ args }: Call, tool: ToolSpec, request: string, chat: string) {
  const { properties = {}, required = [] } = tool.schema;
  const { related, named } = kinship(tool, request);
  const originOf = originsIn(chat);
  const names = Object.keys(args);
  const invented = (name: string) => originOf(args[name]) === 'invented';
  const baseless = !related && names.every((name) => originOf(args[name]) !== 'given');
  // Text may be the user's in other words, such as the code for a name. A figure may not.
  const excused = (name: string) =>
    properties[name]?.enum !== undefined || (named && typeof args[name] !== 'number');
  return {
    needed: required.filter((name) => baseless || (invented(name) && !excused(name))),
    // With no word in common the request may be in another language, and the value a translation.
    optional: names.filter((name) => related && !required.includes(name) && invented(name)),
  };
}
