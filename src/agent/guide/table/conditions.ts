import { searchTerms } from '../../../formats/terms';
import type { Guide } from '../guide';
import { oneLine, wordsIn } from '../spans';
import type { Filter } from './filters';
import { namedIn, numeric, sqlQuestion } from './query';
import type { Source } from './source';

const KEEP_EXAMPLES = `"total for the red ones" red => include
"how many, not counting staff?" staff => exclude
"the hours that Ann worked" Ann => include
"everything except fuel" fuel => exclude
"who is absent? leave the rest" absent => include
`;
const SURE = 0.6;

/** Asks whether each value that the message names is wanted or is to be left out. */
export async function settleNegations(guide: Guide, filters: Filter[]): Promise<Filter[]> {
  const settled: Filter[] = [];
  for (const filter of filters) {
    // Nobody asks for all but one of a thousand names.
    if (filter.field.type !== 'text' || filter.field.distinct > 20) {
      settled.push(filter);
      continue;
    }
    const value = filter.values.join(' ').replace(/['%]/g, '');
    const [, exclude = 0] = await guide.weigh(
      {
        label: `With or without ${value}?`,
        prompt: 'Say whether each question includes or excludes the value.',
        lead: `${KEEP_EXAMPLES}"${oneLine(guide.request)}" ${value} =>`,
      },
      [' include', ' exclude'],
    );
    settled.push({ ...filter, negated: exclude > SURE });
  }
  return settled;
}

const ROLES = [
  [' more than', '>'],
  [' less than', '<'],
  [' at least', '>='],
  [' at most', '<='],
  [' exactly', '='],
  [' top', undefined],
] as const;
const ROLE_EXAMPLES = `"rooms over 20 square metres" => more than 20
"the 5 best sellers" => top 5
"what is in box 12?" => exactly 12
"anyone aged 65 or older" => at least 65
"parts that cost under 8" => less than 8
"no heavier than 3 kg" => at most 3
`;

/** What each number in the message is for: a bound on a column, or how many rows are wanted. */
export async function readNumbers(guide: Guide, source: Source, filters: Filter[]) {
  const spent = new Set([
    ...filters.flatMap(({ terms }) => terms),
    ...source.fields.flatMap(({ label }) => searchTerms(label)),
  ]);
  const { rest } = guide.mentions;
  const numbers = wordsIn(rest)
    .map((word) => word.replace(/[\p{Sc}#%]|,(?=\d{3})/gu, ''))
    .filter((word) => /^\d+(?:\.\d+)?$/.test(word) && !spent.has(word.replace(/^0+(?=\d)/, '')))
    .filter((word) => !searchTerms(source.table.path).includes(word));
  const bounds: string[] = [];
  let limit: number | undefined;
  for (const number of numbers.slice(0, 2)) {
    const clause =
      numbers.length > 1
        ? (new RegExp(`(?:[^\\d\\s]+ ){0,3}\\S?${number}\\S*(?: [^\\d\\s]+){0,2}`).exec(
            rest,
          )?.[0] ?? rest)
        : rest;
    const role = await guide.choose(
      {
        label: `What is ${number} for?`,
        prompt: 'Say what the number in each text means.',
        lead: `${ROLE_EXAMPLES}"${oneLine(clause)}" =>`,
      },
      ROLES,
      ([words]) => words,
    );
    const operator = role?.[1];
    if (!operator) {
      limit = Math.round(Number(number));
      continue;
    }
    const fields = numeric(source).filter(
      ({ values, distinct }) =>
        operator !== '=' || distinct > values.length || values.includes(Number(number)),
    );
    const named = namedIn(rest, fields);
    const field = await guide.choose(
      sqlQuestion(
        guide,
        source,
        `Which column is compared with ${number}?`,
        `SELECT * FROM ${source.table.name} WHERE`,
      ),
      named.length > 0 && operator !== '=' ? named : fields,
      ({ sql }) => ` ${sql}`,
    );
    if (field) bounds.push(`${field.sql} ${operator} ${number}`);
  }
  return { bounds, limit };
}
