import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { seriousFindings } from '../support/axe';
import { conversation, openApp, send } from '../support/browser';
import { designer } from '../support/design-page';

const FIXTURES = ['libreoffice.xlsx', 'openpyxl.xlsx', 'exported.csv'];

let app, page, ui;
beforeAll(async () => {
  app = await openApp({ webgpu: false });
  ({ page } = app);
  ui = designer(page);
  await page
    .getByLabel('Files to add')
    .setInputFiles(FIXTURES.map((name) => `tests/fixtures/tables/${name}`));
  await page.getByText(/^Added /).waitFor();
});
afterEach(() => expect(app.errors).toEqual([]));
afterAll(() => app?.close());

const cells = async (within, name) => {
  const table = within.getByRole('group', { name, exact: true });
  await table.waitFor();
  return (await table.locator('tbody tr').allInnerTexts()).map((row) => row.split('\t'));
};

async function query(text, more = {}) {
  await send(page, `/tool sql ${JSON.stringify({ query: text, ...more })}`);
  return conversation(page).locator('[data-tool]').last();
}

test.each(['libreoffice', 'openpyxl_orders', 'exported'])(
  '%s gives the clean answer',
  async (table) => {
    const view = await query(
      `SELECT lower(Customer) AS who, min("Post code"), max(order_date), sum("Net Amount (€)") FROM ${table} GROUP BY customer`,
    );
    expect(await cells(view, 'Result')).toEqual([
      ['bäckerei öz', '01067', '2026-02-03', '1270.09'],
      ['mill lane dairy', '04109', '2026-02-17', '2400.00'],
      ['quay books', '20095', '2026-03-09', '64.70'],
    ]);
    expect(await view.innerText()).toContain('Left out the totals row');
  },
);

test('the page shows the query, a chart and the rows behind the answer, at any width', async () => {
  const text =
    'SELECT customer, sum(net_amount) AS net FROM libreoffice WHERE net_amount > 0 GROUP BY 1';
  const view = await query(text);
  await view.getByRole('group', { name: 'Query' }).getByText(text).waitFor();
  const canvas = view.getByRole('img', { name: 'Bar chart of net by customer' }).locator('canvas');
  const painted = (element) =>
    element.getContext('2d').getImageData(0, 0, element.width, element.height).data.some(Boolean);
  await expect.poll(() => canvas.evaluate(painted)).toBe(true);
  await view.getByText('4 rows behind this answer').press('Enter');
  expect((await cells(view, 'Rows behind the answer'))[0]).toEqual([
    '2026-01-14',
    'Bäckerei Öz',
    '01067',
    '1250.10',
  ]);
  expect(await seriousFindings(page)).toEqual([]);
  await page.setViewportSize({ width: 360, height: 740 });
  await expect
    .poll(() => view.evaluate((element) => element.getBoundingClientRect().right))
    .toBeLessThanOrEqual(360);
  await page.setViewportSize({ width: 1440, height: 900 });
});

test('a wrong name or value is answered with the real ones, and markup stays text', async () => {
  expect(await ui.tool('sql', { query: 'SELECT custmer FROM exported' })).toContain(
    'Did you mean customer?',
  );
  expect(
    await ui.tool('sql', { query: "SELECT * FROM exported WHERE customer = 'Quay Boks'" }),
  ).toContain("Nearest: 'Quay Books'");
  expect(await cells(await query("SELECT '<img src=x>'"), 'Result')).toEqual([['<img src=x>']]);
});

test('a saved result is a table at once, and follows its file', async () => {
  await query("SELECT customer, '=1+1' AS sum FROM exported WHERE net_amount < 0", {
    save_to: 'refunds.csv',
  });
  expect(await ui.tool('read_file', { path: 'refunds.csv' })).toContain(
    "Customer,sum\nquay books,'=1+1",
  );
  expect(await cells(await query('SELECT count(*) FROM refunds'), 'Result')).toEqual([['1']]);
  await ui.tool('write_file', { path: 'refunds.csv', content: 'Ann,x', mode: 'append' });
  expect(await cells(await query('SELECT count(*) FROM refunds'), 'Result')).toEqual([['2']]);
});
