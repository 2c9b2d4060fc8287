import { searchTerms } from '../../../formats/terms';
import type { Guide } from '../guide';
import { oneLine, wordsIn } from '../spans';
import type { Filter } from './filters';
import { namedIn, numeric, sqlQuestion } from './query';
import type { Source } from './source';

const KEEP_EXAMPLES = `User: total for the red ones
The red rows are to be counted.
User: how many, not counting staff?
The staff rows are to be excluded.
User: what did we spend on everything except fuel
The fuel rows are to be excluded.
User: which ones are absent?
The absent rows are to be selected.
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
    const { exclude } = await guide.weighWords(
      {
        label: `With or without ${value}?`,
        prompt: 'Say whether the rows are selected or excluded.',
        lead: `${KEEP_EXAMPLES}User: ${oneLine(guide.request)}\nThe ${value} rows are to be`,
      },
      {
        include: 'counted selected included used added listed',
        exclude: 'excluded left ignored removed omitted',
      },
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
