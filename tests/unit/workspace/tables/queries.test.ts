import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { queryCsv, tablesOf } from '../../../support/tables';
import { bytes } from '../../../support/workspace';

const fixture = (name) => new Uint8Array(readFileSync(`tests/fixtures/tables/${name}`));

const TRIPS = `Left at;Städte;Zip;Unit Price;Seats;Place;from;order;State
14.01.2026 09:30;Köln;01067;100,10;3;1;Cork;A1;open
31.01.2026 18:00;KÖLN;01067;-100,00;4;2;Cork;A2;
03.02.2026 07:15;O’Hare;20095;;5;Ret;Graz;A3;Void
17.03.2026 12:00;Málaga;04109;0,20;2;10;Lyon;A4;open`;

let tables;
beforeAll(async () => {
  tables = await tablesOf({
    'data/Trips 2026.csv': TRIPS,
    'zips.tsv': 'zip\tarea\n01067\tEast\n20095\tNorth',
  });
});

test.each([
  ['SELECT count(*) FROM trips_2026;', 4],
  ['SELECT count(*) FROM "Trips 2026.csv"', 4],
  ["SELECT count(*) FROM 'data/Trips 2026.csv'", 4],
  ['SELECT count(zips.zip) FROM zips.tsv', 2],
  ['SELECT count(*) FROM trips-2026, zips', 8],
  ['WITH zips AS (SELECT 1) SELECT count(*) FROM zips', 1],
  ["SELECT sum(seats) FROM Trips2026 JOIN zips z USING (zip) WHERE z.area = 'east'", 7],
  ['SELECT sum("Unit Price") FROM T', 0.3],
  ['SELECT sum(t.[Unit Price]) FROM T t', 0.3],
  ['SELECT sum(UnitPrice) FROM T', 0.3],
  ["SELECT sum('Unit Price') FROM T", 0.3],
  ['SELECT Unit Price FROM T', 100.1],
  ['SELECT order FROM T ORDER BY order DESC', 'A4'],
  ["SELECT from FROM T WHERE from > 'D'", 'Graz'],
  ["SELECT count(*) FROM T WHERE Städte = 'köln'", 2],
  ['SELECT count(*) FROM T WHERE stadte = "Köln "', 2],
  ["SELECT count(*) FROM T WHERE stadte LIKE '%ÖL_'", 2],
  ["SELECT count(*) FROM T WHERE stadte NOT ILIKE 'MÁ%'", 3],
  ["SELECT count(*) FROM T WHERE stadte IN ('o''hare', 'MÁLAGA')", 2],
  ["SELECT count(*) FROM T WHERE lower(stadte) = 'Köln'", 2],
  ['SELECT count(DISTINCT stadte) FROM T', 3],
  ['SELECT count(*) FROM T WHERE zip = 01067', 2],
  ['SELECT min(zip) FROM T', '01067'],
  ["SELECT count(*) FROM T WHERE state != 'void'", 3],
  ["SELECT count(*) FROM T WHERE state = ''", 1],
  ["SELECT seats FROM T WHERE unit_price = '100,10'", 3],
  ["SELECT seats FROM T WHERE left_at = '03.02.2026'", 5],
  ["SELECT count(*) FROM T WHERE left_at BETWEEN '2026-01-01' AND '2026-01-31'", 2],
  ["SELECT count(*) FROM T WHERE left_at = '2026-01'", 2],
  ["SELECT count(*) FROM T WHERE strftime('%m', left_at) = 1", 2],
  ["SELECT count(*) FROM T WHERE strftime('%m', left_at) IN ('01', '3')", 3],
  ["SELECT count(*) FROM T WHERE MONTH(left_at) = '02' AND EXTRACT(YEAR FROM left_at) = '2026'", 1],
  ['SELECT TOP 1 seats FROM T ORDER BY unit_price', 4],
  ['SELECT max(place) FROM T', 10],
  ['SELECT place FROM T ORDER BY place DESC', 10],
  ['SELECT count(*) FROM T WHERE place > 1', 2],
  ["SELECT seats FROM T WHERE place = 'ret'", 5],
  ['SELECT sum(seats) / count(*) FROM T', 3.5],
  ['SELECT max(seats) / 2 * 2 FROM T', 4],
  ['SELECT sum(seats - unit_price) FROM T', 13.7],
  ["SELECT sum(unit_price) FROM T WHERE zip = '01067'", 0.1],
  ['SELECT zip FROM T GROUP BY zip HAVING sum(unit_price) = 0.1', '01067'],
  ['SELECT seats FROM T UNION SELECT 1 ORDER BY seats', 1],
  ['SELECT sum(seats) OVER (ORDER BY seats ROWS 1 PRECEDING) FROM T ORDER BY seats DESC', 9],
  ['SELECT seats AS place FROM T ORDER BY place DESC', 5],
  ["SELECT 'a;b -- c' FROM T -- why", 'a;b -- c'],
  ['SELECT 0.1 + 0.2', 0.3],
  ['SHOW TABLES', 'trips_2026'],
])('%s gives %j', async (sql, first) => {
  expect((await tables.rows(sql.replace(/FROM T\b/g, 'FROM trips_2026')))[0][0]).toBe(first);
});

test.each([
  [
    'SELECT seets FROM trips_2026',
    /no column seets\. Did you mean seats\b.*trips_2026 has: left_at, stadte/,
  ],
  ['SELECT * FROM trip', /no table trip\. The tables are: trips_2026, zips/],
  ['SELECT zip FROM trips_2026, zips', /ambiguous.*trips_2026\.zip/],
  [
    'SELECT sum(state) FROM trips_2026',
    /state cannot be added up.*Number columns: unit_price, seats/,
  ],
  ['SELECT * FROM zips WHERE', /incomplete input.*zips has: zip, area/],
  ['DELETE FROM zips', /read-only/],
  ['WITH a AS (SELECT 1) DELETE FROM zips', /read-only/],
  ["WITH a AS (SELECT 1) REPLACE INTO zips VALUES ('1', '2')", /read-only/],
  ["ATTACH 'other.db' AS other", /read-only/],
  ['PRAGMA hard_heap_limit = 0', /read-only/],
  ['SELECT 1; DROP TABLE zips', /one query at a time/],
  [
    'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n',
    /more than 2,000,000 rows/,
  ],
  ['SELECT randomblob(999999999)', /memory limit of 1\.0 GB/],
])('%s is refused with the fix', async (sql, message) => {
  await expect(tables.query(sql)).rejects.toThrow(message);
  expect(await tables.rows('SELECT count(*) FROM zips')).toEqual([[2]]);
});

test.each([
  ["stadte = 'Malaga'", "No stadte is 'Malaga'. Nearest: 'Málaga'."],
  ["stadte LIKE '%Koln%'", "Nearest: 'Köln'"],
  ["state = 'Cork'", 'That value is in the column from_.'],
  ["state = 'xyz'", "It has 'open', 'Void'."],
  ["order_ = 'A'", "Use order_ LIKE '%A%'."],
  ["left_at > '2027-01-01'", "left_at runs from '2026-01-14 09:30:00' to '2026-03-17 12:00:00'."],
])('a filter on %s is answered with real values', async (filter, hint) => {
  const { unmatched, notes } = await tables.query(
    `SELECT sum(seats) FROM trips_2026 WHERE ${filter}`,
  );
  expect([unmatched, notes[0]]).toEqual([true, expect.stringContaining(hint)]);
});

test('a value that is missed is named even when others match', async () => {
  const { notes } = await queryCsv(
    'team\nSales\nSales.\nShop',
    "SELECT count(*) FROM t WHERE team IN ('Sales', 'Shopp')",
  );
  expect(notes).toEqual([
    expect.stringContaining("also has 'Sales.'"),
    expect.stringContaining("Nearest: 'Shop'"),
  ]);
});

test.each([
  ['SELECT count(*) FROM t WHERE paid = TRUE', 2],
  ["SELECT count(*) FROM t WHERE paid = 'no'", 1],
  ['SELECT count(*) FROM t WHERE NOT paid', 1],
  ['SELECT sum(paid) FROM t', 2],
  ['SELECT max(hours) FROM t', '10:15'],
  ['SELECT sum(hours) FROM t', 18.5],
  ["SELECT count(*) FROM t WHERE hours > '8:00'", 1],
  ['SELECT count(*) FROM t WHERE price > 6', 1],
  ['SELECT max(price) FROM t', 12],
  ['SELECT max(day) - min(day) FROM t', 59],
  ["SELECT 'Price', sum(price) FROM t", 'Price'],
])('on words that stand for values, %s gives %j', async (sql, first) => {
  const csv =
    'day,paid,hours,price\n2026-01-05,Yes,7:30,free\n2026-03-05,FALSE,10:15,12\n2026-02-01,true,0:45,ask';
  expect((await queryCsv(csv, sql)).rows[0][0]).toBe(first);
});

test('ranks and seasons compare by their numbers', async () => {
  const csv = 'season,rank\n1999–00,10th\n2004–05,2nd\n2005–06,3rd';
  const best = 'SELECT max(season) FROM t WHERE season > 2000 AND rank = (SELECT min(rank) FROM t)';
  expect((await queryCsv(csv, best)).rows).toEqual([['2004–05']]);
});

test('a sum comes with the rows behind it', async () => {
  const { behind } = await tables.query(
    "SELECT zip, sum(seats) FROM trips_2026 WHERE state = 'open' GROUP BY zip LIMIT 1",
  );
  expect(behind.rows.map((row) => row[7])).toEqual(['A1', 'A4']);
});

describe('files', () => {
  test('only those that a query names are read, once, until they change', async () => {
    const { rows, files, reads } = await tablesOf({ 'a.csv': 'n\n1', 'b.csv': 'n\n"broken' });
    await rows('SELECT n FROM a');
    expect(await rows('SELECT n FROM a')).toEqual([[1]]);
    expect(reads).toEqual(['a.csv']);
    await files.apply([{ kind: 'overwrite', path: 'a.csv', data: bytes('n\n2') }], 'one');
    expect(await rows('SELECT n FROM a')).toEqual([[2]]);
    await files.apply([{ kind: 'move', path: 'a.csv', to: 'c.csv' }], 'two');
    await expect(rows('SELECT n FROM a')).rejects.toThrow('no table a');
    expect(await rows('SELECT n FROM c')).toEqual([[2]]);
  });

  test('those of one name are never mistaken for each other', async () => {
    const { rows } = await tablesOf({
      'x/pay.csv': 'n\n1',
      'y/pay.csv': 'n\n2',
      'a.csv': 'n\n3',
      'old/a.csv': 'n\n4',
      'order.csv': 'n\n5',
      '2026.csv': 'n\n6',
    });
    await expect(rows('SELECT n FROM pay')).rejects.toThrow('Use one of: x_pay, y_pay');
    const each =
      'SELECT n FROM y/pay.csv UNION ALL SELECT n FROM a UNION ALL SELECT n FROM old_a UNION ALL SELECT n FROM order UNION ALL SELECT n FROM 2026';
    expect((await rows(each)).flat()).toEqual([2, 3, 4, 5, 6]);
  });

  test('a withheld one is not read under any name', async () => {
    const { query, rows } = await tablesOf({ 'hr/pay roll.csv': 'n\n1' });
    await rows('SELECT * FROM pay_roll');
    await expect(query('SELECT * FROM PayRoll', { withheld: ['hr/pay roll.csv'] })).rejects.toThrow(
      'a rule keeps it',
    );
  });

  test('each sheet is a table, and a workbook stands for the one that fits', async () => {
    const { rows, describe } = await tablesOf({ 'shop.xlsx': fixture('openpyxl.xlsx') });
    for (const name of ['stock', 'shop_stock', 'shop.Stock', 'shop']) {
      expect(await rows(`SELECT sum("Left") FROM ${name}`)).toEqual([[35]]);
    }
    await expect(rows('SELECT count(*) FROM shop')).rejects.toThrow(
      'tables shop_orders, shop_stock',
    );
    const [orders] = await describe('shop.xlsx');
    expect(orders).toMatchObject({ name: 'shop_orders', rows: 5, title: 'Orders, first quarter' });
    expect(orders.columns[1]).toMatchObject({ name: 'customer', type: 'text', distinct: 3 });
  });
});

describe('saving', () => {
  const saved = async (sql) => (await tables.query(sql, { saveAs: 'csv' })).file;

  test('picked rows are as they were', async () => {
    const lines = TRIPS.split('\n');
    expect(await saved('SELECT * FROM trips_2026 WHERE seats > 3')).toBe(
      `\ufeff${lines[0]}\n${lines[2]}\n${lines[3]}\n`,
    );
  });

  test('computed rows are plain throughout', async () => {
    expect(
      await saved('SELECT zip, unit_price, unit_price * 3 AS triple FROM trips_2026 LIMIT 1'),
    ).toBe('Zip,Unit Price,triple\n01067,100.10,300.3\n');
  });

  test('no text becomes a formula, whether it comes from the file or the query', async () => {
    const { file } = await queryCsv(
      '=A1,n\n@SUM(1),-5\n-2+3,6',
      `SELECT *, '=1+' || n AS "+x" FROM t`,
      { saveAs: 'csv' },
    );
    expect(file).toBe("'=A1,n,'+x\n'@SUM(1),-5,'=1+-5\n'-2+3,6,'=1+6\n");
  });
});
