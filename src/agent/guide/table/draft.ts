import { excerpt } from '../../../core/wording';
import type { Guide } from '../guide';
import { oneLine } from '../spans';
import type { Filter } from './filters';
import type { Field, Source } from './source';

/**
 * What a model's own query says. A small model gets the form of a query right far more often than its
 * names and values, so the form is taken from it and the query itself is never run.
 */
export interface Draft {
  /** The columns that it selects, outside any aggregate. */
  selected: Field[];
  aggregate?: { name: string; of: Field[]; distinct: boolean; product: boolean };
  groupBy?: Field;
  order?: { by?: Field; descending: boolean; counted: boolean };
  /** An order that keeps every row. */
  sort?: { by?: Field; descending: boolean };
  subtracts: boolean;
  /** Every column that it speaks of. */
  used: Field[];
  /** The columns that must be empty. */
  blank: Field[];
  /** On how many sides it bounds a date. */
  dateBounds: number;
  /** Whether it takes a share of the whole. */
  divides: boolean;
  /** It groups by month. */
  monthly: boolean;
  /** Its comparisons of a column with a text, or with another column. */
  equals: { field: Field; value: string }[];
  compared: { left: Field; operator: string; right: Field }[];
  bounds: { field: Field; operator: string; value: string }[];
  excludes(filter: Filter): boolean;
}

const AGGREGATE = /\b(SUM|AVG|COUNT|MAX|MIN)\s*\(\s*(DISTINCT\b)?([^)]*)\)/i;

const EXCLUSION = /(?:!=|<>|\bnot\s+(?:in|like)|=(?=\s*'[^']*'\s+then\s+0\b))\s*\(?\s*'%?([^'%]+)/g;

function readDraft(sql: string, { fields }: Source): Draft {
  const bare = sql.replace(/'[^']*'|\bAS\s+\w+/gi, ' ');
  const fieldsIn = (text = '') =>
    (text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).flatMap(
      (word) => fields.find(({ name }) => name.toLowerCase() === word) ?? [],
    );
  const select = /^(.*?)(?:\bFROM\b|$)/is.exec(bare)?.[1] ?? '';
  const [, name, distinct, inner] = AGGREGATE.exec(select) ?? [];
  const [, sorted, direction] =
    /\bORDER BY\s+(.*?)(?:\b(ASC|DESC)\b|\bLIMIT\b|$)/is.exec(bare) ?? [];
  const [, extreme, extremeOf] = /\b(MAX|MIN)\s*\(([^)]*)\)/i.exec(bare) ?? [];
  const [, sortName, , sortInner] = AGGREGATE.exec(sorted ?? '') ?? [];
  const totalled = /^(SUM|AVG|COUNT)$/i.test(name ?? '')
    ? { name: /\bTHEN\s+1\b/i.test(inner ?? '') ? 'COUNT' : name, inner }
    : sortName
      ? { name: sortName, inner: sortInner }
      : undefined;
  const ranks = sorted !== undefined && /\bLIMIT\b/i.test(bare);
  const order =
    ranks || extreme
      ? {
          by: fieldsIn(ranks ? sorted : extremeOf)[0],
          descending: /DESC|MAX/i.test((ranks ? direction : extreme) ?? ''),
          counted: /COUNT/i.test(totalled?.name ?? ''),
        }
      : undefined;
  return {
    selected: fieldsIn(select.replace(new RegExp(AGGREGATE, 'gi'), '')),
    ...(totalled?.name && {
      aggregate: {
        name: totalled.name.toUpperCase(),
        of: fieldsIn(totalled.inner),
        distinct: !!distinct,
        product: /\w\s*\*\s*\w/.test(totalled.inner ?? ''),
      },
    }),
    groupBy: fieldsIn(/\bGROUP BY\s+(\S+)/i.exec(bare)?.[1])[0],
    order,
    ...(sorted !== undefined && {
      sort: { by: fieldsIn(sorted)[0], descending: /DESC/i.test(direction ?? '') },
    }),
    blank: [...sql.matchAll(/(\S+)\s*(?:IS NULL|= *'')/gi)].flatMap(([, name]) => fieldsIn(name)),
    dateBounds: /BETWEEN\s+'?\d/i.test(sql) ? 2 : new Set(sql.match(/[<>](?==?\s*'\d)/g)).size,
    used: fieldsIn(bare),
    divides: /\)\s*(?:\*\s*100\S*\s*)?\/\s*\(?\s*(?:SELECT|COUNT|SUM)/i.test(bare),
    monthly: /GROUP BY/i.test(sql) && /month|%m/i.test(sql.replace(/WHERE.*GROUP/is, '')),
    equals: [...sql.matchAll(/(\S+) = '([^']+)'/g)].flatMap(([, name, value = '']) =>
      fieldsIn(name).map((field) => ({ field, value })),
    ),
    compared: [...bare.matchAll(/(\S+) ([<>]=?) (\S+)/g)].flatMap(([, a, operator = '', b]) => {
      const [[left], [right]] = [fieldsIn(a), fieldsIn(b)];
      return left && right && left !== right && left.type === right.type
        ? { left, operator, right }
        : [];
    }),
    subtracts: /[\w)]\s+-\s+[\w(]/.test(bare),
    bounds: [
      ...sql.matchAll(/([\p{L}\p{N}_]+)[\s"`]*(>=|<=|>|<|=)\s*'?(\d+(?:\.\d+)?)(?![\d-])/gu),
    ].flatMap(([, column, operator = '', value = '']) =>
      fieldsIn(column).map((field) => ({ field, operator, value })),
    ),
    excludes: ({ values }) =>
      [...sql.toLowerCase().matchAll(EXCLUSION)].some(([, value = '']) =>
        values.some((own) => own.toLowerCase().includes(value.slice(0, 5))),
      ),
  };
}

export async function draftQuery(
  guide: Guide,
  source: Source,
  request: string,
  filters: Filter[],
): Promise<Draft> {
  // Shown paths, or a line that every file has, a small model builds its query around them.
  const shown = source.fields.filter(
    ({ distinct }, at) => !source.gathered || (at > 0 && distinct > 1),
  );
  const columns = shown.map((field) => {
    const matched = filters.find(({ subject }) => subject === field.sql)?.values[0];
    const example =
      matched ??
      (field.type === 'number'
        ? field.values[0]
        : `'${excerpt(String(field.values[0] ?? ''), 20)}'`);
    return `${field.name} (e.g. ${example})`;
  });
  const prompt = `Table t has the columns ${columns.join(', ')}.\nWrite a SQL query for: ${oneLine(request)}`;
  const { text } = await guide.write(
    { label: 'Which query would you write?', prompt, lead: '```sql\nSELECT' },
    100,
    ';`',
  );
  return readDraft(text, source);
}
