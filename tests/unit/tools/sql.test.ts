import { expect, test } from 'vitest';
import { chatWith } from '../../support/design';
import { ledger } from '../../support/tables';

const files = { 'fruit.csv': 'Fruit,Price Each\nfig,1.10\nplum,2.20\n', 'big.csv': ledger(1200) };
const start = (agent = {}, options = {}) =>
  chatWith({ tools: ['sql'], ...agent }, { files, ...options });

test('the model gets the rows, and the screen those behind them', async () => {
  const { run } = await start();
  expect(await run('sql', { query: 'SELECT SUM(price_each) FROM fruit' })).toMatchObject({
    content: 'SUM(price_each)\n3.3',
    details: { kind: 'query', paths: ['fruit.csv'], behind: { total: 2 } },
  });
  expect(
    await run('sql', { query: "SELECT SUM(price_each) FROM fruit WHERE fruit = 'plums'" }),
  ).toMatchObject({
    status: 'note',
    content: "(No rows match.)\nNote: No fruit is 'plums'. Nearest: 'plum'.",
  });
  expect((await run('sql', { query: 'SELECT id FROM big' })).content).toContain(
    'The first 1000 of 1,200 rows',
  );
});

test('save_to writes every row, asks before it replaces a file, and never writes an empty result', async () => {
  const chat = await start({}, { approve: () => false });
  const save = (query, save_to) => chat.run('sql', { query, save_to });
  expect((await save('SELECT * FROM big', 'out/all')).content).toBe(
    'Saved 1,200 rows to out/all.csv',
  );
  expect(await chat.readText('out/all.csv')).toBe(files['big.csv']);
  expect((await save('SELECT 1', 'fruit.csv')).status).toBe('denied');
  expect((await save('SELECT * FROM fruit WHERE 0', 'none.csv')).content).toContain(
    'was not written',
  );
  expect((await save('SELECT 1', 'a.xlsx')).content).toContain('Use a.csv');
  expect(await chat.paths()).toEqual(['big.csv', 'fruit.csv', 'out/all.csv']);
  expect(await chat.readText('fruit.csv')).toBe(files['fruit.csv']);
});

test('an endless query is stopped, and the next one runs', async () => {
  const { run, session } = await start({ limits: { shell_seconds: 0.2 } });
  const query =
    'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n';
  expect((await run('sql', { query })).content).toMatch(/^Error: Stopped after 0.2 seconds/);
  expect((await session.workspace.tables.query('SELECT count(*) FROM fruit')).rows).toEqual([[2]]);
});
