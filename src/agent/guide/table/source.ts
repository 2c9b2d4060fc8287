import {
  isTableFile,
  type Cell,
  type Column,
  type Gathered,
  type Table,
} from '../../../core/tables';
import { queryTerms, searchTerms } from '../../../formats/terms';
import { tablesIn } from '../../briefing/attachments';
import type { Guide } from '../guide';
import { filesDiscussed } from '../history';
import { coverage, searchFor } from '../read/sources';
import { oneLine } from '../spans';

const [MOST_TABLES, MOST_VALUES] = [5, 5000];

export interface Field extends Column {
  /** How a query spells it. */
  sql: string;
  /** How the user knows it. */
  label: string;
  /** Every value of a text column, up to a few thousand. */
  all: Cell[];
}

/** A table, joined to any others that it points into. */
export interface Source {
  table: Table;
  from: string;
  fields: Field[];
  /** Those of the fields that come from the other table. */
  joined: Field[];
  /** Set if the table was gathered from many files. */
  gathered?: Gathered;
}

async function fieldsOf(
  guide: Guide,
  table: Table,
  qualify: (name: string) => boolean,
  gathered?: Gathered,
): Promise<Field[]> {
  const from = table.name;
  const fields: Field[] = [];
  for (const column of table.columns) {
    const name = column.name;
    const query = `SELECT DISTINCT ${name} FROM ${from} WHERE ${name} IS NOT NULL`;
    const more = column.type === 'text' && column.distinct > column.values.length;
    const all = more
      ? (
          await guide.session.workspace.tables.query(query, guide.signal, {
            limit: MOST_VALUES,
            gathered,
          })
        ).rows.flat()
      : column.values;
    fields.push({
      ...column,
      all,
      sql: qualify(column.name) ? `${from}.${name}` : name,
      label: column.header || column.name,
    });
  }
  return fields;
}

/** The condition that joins `table` to `other`, if a column of it holds the keys of `other`. */
function link(table: Table, other: Table): string | undefined {
  const [key] = other.columns;
  if (!key || key.distinct !== other.rows || other.rows >= table.rows) return undefined;
  const wanted = new Set(searchTerms(`${other.name} ${key.name}`));
  const column = table.columns.find(({ name, type, distinct }) => {
    const own = name.split('_').flatMap(searchTerms);
    const alike = name === key.name || (own.every((term) => wanted.has(term)) && own.length > 0);
    return (
      alike &&
      type === key.type &&
      type !== 'date' &&
      distinct < table.rows &&
      distinct <= other.rows
    );
  });
  const at = ({ name }: Table, part: Column) => `${name}.${part.name}`;
  return column && `${at(table, column)} = ${at(other, key)}`;
}

export async function sourceOf(
  guide: Guide,
  table: Table,
  others: Table[],
  gathered?: Gathered,
): Promise<Source> {
  const other = others.find((each) => link(table, each));
  const clashes = (name: string) =>
    [table, other].every((each) => each?.columns.some((column) => column.name === name));

  const alone = {
    table,
    from: table.name,
    fields: await fieldsOf(guide, table, () => false, gathered),
    joined: [],
    gathered,
  };
  if (!other) return alone;
  const joined = (await fieldsOf(guide, other, clashes)).slice(1);
  const from = `${alone.from} LEFT JOIN ${other.name} ON ${link(table, other)}`;
  const both = {
    table,
    from,
    fields: [...(await fieldsOf(guide, table, clashes)), ...joined],
    joined,
  };
  // A join that the request has no use for would only add ways to go wrong.
  return fit(guide.mentions.rest, both) > fit(guide.mentions.rest, alone) ? both : alone;
}

/** The share of the message that the source's names and values account for. */
export function fit(message: string, { table, fields }: Source): number {
  const text = fields
    .flatMap(({ label, type, all }) => [label, ...(type === 'text' ? all : [])])
    .join(' ');
  return coverage(message, { path: `${table.path} ${table.name}`, text });
}

const BEARING_EXAMPLES = `A table has the columns day, km, minutes.
"How far did I run in May?" is about the table.
"How many photos do I have?" is about something else.
"What is a third of 90?" is about something else.
"Which was my slowest?" is about the table.
`;

/** People ask about their only table without using any of its words. */
export async function bearsOn(guide: Guide, { table, fields }: Source): Promise<boolean> {
  const lead = `${BEARING_EXAMPLES}\n${table.path} has the columns ${fields.map(({ label }) => label).join(', ')}.\n"${oneLine(guide.request)}" is about`;
  const odds = await guide.weighWords(
    { label: `Is it about ${table.path}?`, prompt: 'Say what each question is about.', lead },
    { other: 'something', table: 'the' },
  );
  return odds.table > 0.8;
}

/** The table that the message is about, if it is about a table more than about any other file. */
export async function findSource(guide: Guide, { joins = true } = {}): Promise<Source | undefined> {
  const { files, near, rest } = guide.mentions;
  if (files.length > 0 && !files.some(isTableFile)) return undefined;
  const found = files.length > 0 ? [] : await searchFor(guide);
  const last = filesDiscussed(guide).at(-1) ?? '';
  const likely = files.length > 0 ? files : [last, ...near, ...found.map(({ path }) => path)];
  const paths = [...new Set([...likely, ...guide.paths].filter(isTableFile))].slice(0, MOST_TABLES);
  const tables = (await Promise.all(paths.map((path) => tablesIn(guide.session, path)))).flat();

  const scored: { source: Source; score: number }[] = [];
  for (const table of tables.filter(({ path }) => files.length === 0 || files.includes(path))) {
    const source = await sourceOf(
      guide,
      table,
      joins ? tables.filter((other) => other !== table) : [],
    );
    // Of two tables that fit alike, the records are in the longer one.
    const score =
      fit(rest, source) + (table.path === last ? 0.3 : 0) + Math.log10(table.rows + 1) / 100;
    scored.push({ source, score });
  }
  const [best] = scored.sort((a, b) => b.score - a.score);
  if (!best || files.length > 0) return best?.source;
  const prose = found
    .filter(({ path }) => !isTableFile(path))
    .map((passage) => coverage(rest, passage));
  const enough = Math.min(0.3, 1.5 / queryTerms(rest).size);
  if (best.score >= enough && best.score > Math.max(0, ...prose)) return best.source;
  const alone =
    scored.length === 1 && Math.max(0, ...prose) < 0.3 && guide.mentions.folders.length === 0;
  return alone && (await bearsOn(guide, best.source)) ? best.source : undefined;
}
