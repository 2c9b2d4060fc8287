import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeCsv } from '../../../../src/formats/csv';
import { queryCsv, tablesOf } from '../../../support/tables';

const HEADER = 'day,shop,cost';
const BODY = '2026-01-14,Kiosk,1200.50\n2026-02-03,Mill,-7.25\n2026-03-20,Quay,30.00';
const CLEAN = [
  ['2026-01-14', 'Kiosk', 1200.5],
  ['2026-02-03', 'Mill', -7.25],
  ['2026-03-20', 'Quay', 30],
];

const column = async (cells, header = 'x', delimiter = ',') => {
  const rows = cells.map((cell, at) => `r${at}${delimiter}"${cell}"`);
  const result = await queryCsv([`name${delimiter}${header}`, ...rows].join('\n'));
  return { values: result.rows.map((row) => row[1]), notes: result.notes.join(' ') };
};

describe('a table as people save it is the clean table', () => {
  test.each(
    Object.entries({
      'semicolons and decimal commas':
        'day;shop;cost\n14.01.2026;Kiosk;1.200,50\n03.02.2026;Mill;-7,25\n20.03.2026;Quay;30,00',
      'pipes with spaces': `${HEADER}\n${BODY}`.replaceAll(',', ' | '),
      'a Markdown table': `|day|shop|cost|\n|---|---|--:|\n${BODY.replaceAll(',', '|').replace(/^|$/gm, '|')}`,
      'a sep= line and old Mac line ends': `sep=;\r${`${HEADER}\n${BODY}`.replaceAll(',', ';').replaceAll('\n', '\r')}`,
      'a space before each quote': `${HEADER}\n${BODY}`.replace(/[^,\n]+/g, ' "$&" '),
      'a title with commas': `Costs, by shop\n\n${HEADER}\n${BODY}`,
      'a title straight above': `Costs,,\n${HEADER}\n${BODY}`,
      'account details above': `Account,12345678\nPeriod,2026\nCurrency,EUR\n\n${HEADER}\n${BODY}`,
      'account details with no gap': `Account,12345678\nFrom,2026-01-01\n${HEADER}\n${BODY}`,
      'a block of details as wide as the table': `Bank,Branch,Account\nAcme,Cork,123\n\n${HEADER}\n${BODY}`,
      'comments above': `# exported by hand, on Monday\n# v2\n${HEADER}\n${BODY}`,
      'empty rows and columns all round': `,,,,\n${`${HEADER}\n${BODY}`.replace(/^|$/gm, ',').replaceAll('\n', '\n,,,,\n')}`,
      'a header on every page': `${HEADER}\n${BODY.replace('\n', `\n${HEADER}\n`)}`,
      'a row of units': `${HEADER}\n,,EUR\n${BODY}`,
      'a totals row': `${HEADER}\n${BODY}\nTotal,,1223.25`,
      'a totals row that is out of date': `${HEADER}\n${BODY}\n,Grand total:,1300`,
      'a sum with no label': `${HEADER}\n${BODY}\n\n,,1223.25`,
      'a sum under another name': `${HEADER}\n${BODY}\n,All shops,1223.25`,
      'totals on top': `${HEADER}\nTotal,,1223.25\n${BODY}`,
      subtotals: `${HEADER}\n${BODY.replace('-7.25', '-7.25\n,Winter subtotal,1193.25')}\n,Spring subtotal,30\n,Total,1223.25`,
      'a total and an average': `${HEADER}\n${BODY}\nSum,,1223.25\nAverage,,407.75`,
      'a total and a footer': `${HEADER}\n${BODY}\nTOTAL,,1223.25\n\nAll figures include tax`,
      'a closing balance': `${HEADER}\n${BODY}\n\nClosing balance,,5000.00`,
      'invisible and stray spaces': `\u200bday , shop,cost\n${BODY.replace('Mill', '\u00a0Mill  ').replace('30.00', ' 30.00\u00a0')}`,
    }),
  )('%s', async (_, csv) => {
    const { columns, rows } = await queryCsv(csv);
    expect({ columns, rows }).toEqual({ columns: ['day', 'shop', 'cost'], rows: CLEAN });
  });
});

test.each([
  [
    ['$1,234.50', '($20.00)', '-$3', '$ -'],
    [1234.5, -20, -3, null],
  ],
  [
    ['1 234,50 €', '1\u202f000,00\u00a0€', '−3,10 €', '12,- €'],
    [1234.5, 1000, -3.1, 12],
  ],
  [
    ["CHF 1'234.50", 'CHF 1’000', '12.50-'],
    [1234.5, 1000, -12.5],
  ],
  [
    ['₹1,23,456.00', '₹12'],
    [123456, 12],
  ],
  [
    ['12.50 CR', '3.00 DR'],
    [12.5, -3],
  ],
  [
    ['1.5e3', '.5', '+2', '１２'],
    [1500, 0.5, 2, 12],
  ],
  [
    ['12%', '7.5 %'],
    [12, 7.5],
  ],
  [
    ['3 kg', '4.5kg', 'n/a', '–'],
    [3, 4.5, null, null],
  ],
  [
    ['41[1]', '17*', '1,200†', '9²'],
    [41, 17, 1200, 9],
  ],
  [
    ['1.234', '12,5', '1.000.000'],
    [1234, 12.5, 1_000_000],
  ],
  [
    ['007', '120'],
    ['007', '120'],
  ],
  [
    ['=""007""', '=""120""'],
    ['007', '120'],
  ],
  [
    ['12345678901234567890', '1'],
    ['12345678901234567890', '1'],
  ],
  [
    ['+4420794601', '+4420794602'],
    ['+4420794601', '+4420794602'],
  ],
  [
    ['12A', '14C'],
    ['12A', '14C'],
  ],
  [
    ['2-1', '0-3'],
    ['2-1', '0-3'],
  ],
  [
    ['1.2.10', '1.3.11'],
    ['1.2.10', '1.3.11'],
  ],
  [
    ['NA', 'DE'],
    ['NA', 'DE'],
  ],
])('%j is read as %j', async (cells, values) => {
  expect((await column(cells)).values).toEqual(values);
});

test.each([
  '25/03/2026',
  '3/25/26',
  '25.03.26',
  '25-Mar-26',
  'March 25th, 2026',
  'Wed, 25 Mar 2026',
  '25. März 2026',
  '25 de marzo de 2026',
  '2026/3/25',
  '2026年3月25日',
  '2026-03-25T00:00:00Z',
  '20260325',
  '46106',
  '25 March 2026[2]',
])('the date %s is stored as ISO', async (date) => {
  expect(await column([date], 'Due date')).toEqual({ values: ['2026-03-25'], notes: '' });
});

test.each(['Amount due', 'Sales to date', 'Update', 'Per day', 'Phone'])(
  'figures under "%s" stay figures',
  async (header) => {
    expect((await column(['45000', '46106.50'], header)).values).toEqual([45000, 46106.5]);
  },
);

test('times of day are kept, on the 24-hour clock', async () => {
  const { values } = await column(['3/25/2026 1:05 PM', '3/4/2026 12:30 AM']);
  expect(values).toEqual(['2026-03-25 13:05:00', '2026-03-04 00:30:00']);
});

test('what could be read two ways says so, and only then', async () => {
  expect((await column(['03/04/2026', '05/04/2026'])).notes).toMatch(
    /ambiguous.*2026-04-03.*2026-03-04/,
  );
  expect(await column(['03/04/2026', '13/04/2026'])).toEqual({
    values: ['2026-04-03', '2026-04-13'],
    notes: '',
  });
  expect((await column(['13/04/2026', '04/14/2026', '03/04/2026'])).notes).toMatch(/ambiguous/);
  expect((await column(['1.250', '2.375'], 'x', ';')).notes).toMatch(
    /ambiguous: "1.250" was read as 1250/,
  );
  expect((await column(['1,250', '2,375'])).notes).toMatch(/ambiguous/);
  expect((await column(['$5', '€7'])).notes).toMatch(/mixes units/);
  const settled = await queryCsv(
    'a;b\n03/04/2026;1.250\n05/04/2026;2.375'
      .replace('b', 'b;c;d')
      .replace(/\d{3}$/gm, '$&;0.5;04/30/2026'),
  );
  expect(settled).toMatchObject({
    rows: [['2026-03-04', 1.25, 0.5, '2026-04-30'], expect.anything()],
    notes: [],
  });
});

test.each([
  [
    'a firm called Total',
    'day,shop,cost\n2026-01-01,Shell,30\n2026-01-02,BP,20\n2026-01-03,Total,45',
    3,
  ],
  [
    'a firm called Total that costs as much as the others',
    'day,shop,cost\n2026-01-01,Shell,30\n2026-01-02,BP,20\n2026-01-03,Total,50',
    3,
  ],
  ['a film with the word in its name', 'film,seats\nAlien,10\nHeat,20\nTotal Recall,25', 3],
  ['a last row that happens to be the sum', 'name,n\na,1\nb,2\nc,3', 3],
  ['a last row with little filled in', 'name,team,age\nAnn,Red,30\nBob,Blue,41\nCy,,', 3],
  ['a person called Max', 'name,team,age\nAnn,Red,30\nBob,Blue,41\nMax,,22', 3],
  ['a first row with no figures yet', 'name,a,b\nAnn,absent,ill\nBob,1,2\nCy,3,4\nDi,5,6', 4],
  ['a gap between rows of words', 'name,town\nAnn,Cork\n\nBob,Graz\nCy,Lyon', 3],
  ['a gap before a row with words for figures', 'name,n\nAnn,1\n\nBob,pending\nCy,3\nDi,4', 4],
  ['rows that start with #', 'ref,n\n# 1,5\n# 2,6', 2],
])('%s is data', async (_, csv, rows) => {
  const result = await queryCsv(csv);
  expect([result.total, result.columns[0]]).toEqual([rows, csv.split(',')[0]]);
});

test.each([
  [
    ',Unit Price (€),Größe,order,2024,2024,% off,#\na,1,2,b,3,4,5,6',
    'col_1 unit_price grosse order_ year_2024 year_2024_2 pct_off no',
  ],
  ['Price ($),Price (€),名前,Pop.[1]\n1,2,a,3', 'price_usd price_eur 名前 pop'],
  ['Shop,Q1,,Q2,\n,in,out,in,out\na,1,2,3,4\nb,5,6,7,8', 'shop q1_in q1_out q2_in q2_out'],
  ['2026-01-01,Kiosk,5\n2026-01-02,Mill,6', 'col_1 col_2 col_3'],
  ['team,1,2,3\nRed,10,4,7\nBlue,3,9,2', 'team col_1 col_2 col_3'],
  ['amount\n1,50\n2,75', 'amount'],
  ['name;tags\nAnn;a,b,c\nBob;d,e,f', 'name tags'],
  ['name,tags\nAnn,a;b;c\nBob,d;e;f', 'name tags'],
])('the columns of %j are %s', async (csv, names) => {
  expect((await queryCsv(csv)).columns.join(' ')).toBe(names);
});

test('tables under one another are separate tables', async () => {
  const { rows } = await tablesOf({
    't.csv': `${HEADER}\n${BODY}\n\nStock\nitem,kept,sold\nTwine,4,1\nChalk,31,2`,
  });
  expect(await rows('SELECT sum(sold) FROM t_2')).toEqual([[3]]);
  expect(await rows('SELECT day, shop, cost FROM t')).toEqual(CLEAN);
});

test('a long column that nearly looks like amounts is read at once', async () => {
  expect((await queryCsv(`h\n${'1.1 \n'.repeat(400)}zzzzzzzzz,`)).total).toBe(401);
});

test('damage is named, never passed over', async () => {
  await expect(queryCsv('a,b\n1,2\n3,"open\n4,5')).rejects.toThrow(/t\.csv.*quote.*line 3/);
  await expect(queryCsv('')).rejects.toThrow('t.csv is empty');
  const shifted = await queryCsv('name,cost\nAnn,5\nBob,1,200\nCy,7');
  expect(shifted.notes.join()).toMatch(/1 row has more values than the header.*Bob 1 200/);
});

test('a table past a limit is refused before it is parsed', async () => {
  await expect(queryCsv('a\n'.repeat(2_000_002))).rejects.toThrow('more than 2,000,000 rows');
  await expect(queryCsv(`${'1,'.repeat(99)}1\n`.repeat(200_000))).rejects.toThrow(
    'more than 15,000,000 cells',
  );
  await expect(queryCsv(`${'a,'.repeat(2001)}\n1`)).rejects.toThrow('more than 2,000 columns');
});

test('any grid loads or is refused by name, and no row goes without a word', async () => {
  const cell = fc.oneof(
    fc.string({ maxLength: 5 }),
    fc.constantFrom('', '-', 'Total', '1', '2', '3', '1,5', '01/02/2026', 'é'),
  );
  const tables = await tablesOf({});
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(cell, { maxLength: 4 }), { maxLength: 7 }), async (grid) => {
      await tables.files.apply(
        [{ kind: 'overwrite', path: 't.csv', data: new TextEncoder().encode(writeCsv(grid)) }],
        'turn',
      );
      const found = await tables
        .describe('t.csv')
        .catch((error) => void expect(error.message).toMatch(/^t\.csv /));
      const filled = grid.filter((row) => row.some((text) => /[\p{L}\d]/u.test(text))).length;
      for (const { rows, notes, title } of found ?? []) {
        if (notes.length === 0 && !title) expect(rows).toBeGreaterThanOrEqual(filled - 2);
      }
    }),
    { seed: 4, numRuns: 200 },
  );
});
