import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { seriousFindings } from '../support/axe';
import { composer, conversation, goTo, openApp, send, submit, turnEnded } from '../support/browser';
import { button, openWithQuota } from '../support/device';
import { call, startScriptedServer, useServer } from '../support/scripted-server';

async function start(options, ...replies) {
  const [app, server] = await Promise.all([openApp(options), startScriptedServer(...replies)]);
  onTestFinished(async () => {
    await app.close();
    server.close();
  });
  return { ...app, server };
}

test('a first visit offers samples, and a request sent early waits for the model', async () => {
  const { page, server } = await start({}, 'Here is the answer.');
  await button(page, 'Add sample files').click();
  const suggestion = page.getByRole('group', { name: 'Things to try' }).getByRole('button').first();
  const request = (await suggestion.innerText()).trim();
  await suggestion.click();
  await conversation(page).getByText('Waiting for the model').waitFor();
  await useServer(page, server);
  await conversation(page).getByText('Here is the answer.').waitFor();
  expect(server.requests[0].messages.at(-1).content).toContain(request);
});

/** Takes up the rest of the quota, in ever smaller pieces that cannot be compressed. */
const fillStorage = (page) =>
  page.evaluate(async () => {
    const opening = indexedDB.open('filler');
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore('all', { autoIncrement: true });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    for (let size = 65_536; size >= 1024;) {
      const transaction = opening.result.transaction('all', 'readwrite');
      transaction.objectStore('all').add(crypto.getRandomValues(new Uint8Array(size)));
      const { type } = await new Promise(
        (end) => (transaction.oncomplete = transaction.onabort = end),
      );
      if (type === 'abort') size /= 4;
    }
    opening.result.close();
  });

test('full storage gives a clear error and the message back, to be sent later', async () => {
  const server = await startScriptedServer('Stored.', 'Stored again.');
  onTestFinished(server.close);
  const { page, close, setQuota } = await openWithQuota(500_000);
  onTestFinished(close);
  await useServer(page, server);
  await send(page, 'First');
  await fillStorage(page);
  const message = `Keep me ${randomBytes(1200).toString('base64')}`;
  await send(page, message);
  expect(await page.getByRole('alert').innerText()).toContain('Storage is full');
  expect(await composer(page).inputValue()).toBe(message);

  await setQuota(50e6);
  await composer(page).press('Enter');
  await conversation(page).getByText('Stored again.').waitFor();
  expect(await conversation(page).getByText('Keep me').count()).toBe(1);
});

test('the palette reaches pages, chats and commands by keyboard alone', async () => {
  const { page } = await start({});
  const run = async (words) => {
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox', { name: 'Find a command' }).waitFor();
    await page.keyboard.type(words);
    await page.keyboard.press('Enter');
  };
  await run('go skills');
  await page.locator('main[data-page="skills"]').waitFor();
  await run('new chat');
  await page.keyboard.type('/tool list_dir');
  await page.keyboard.press('Enter');
  await page.locator('[data-tool="list_dir"]').waitFor();
  await run('plan mode');
  expect(await page.getByRole('switch', { name: 'Plan mode' }).isChecked()).toBe(true);
});

test.each([
  ['light', 1440],
  ['dark', 360],
])(
  'axe finds nothing serious, and nothing overflows, in %s at %i px',
  async (colorScheme, width) => {
    const { page, server, errors } = await start(
      { colorScheme, viewport: { width, height: 800 } },
      call('write_file', { path: 'sales.csv', content: 'town,sum\nAsh,3\nElm,5\n' }),
      call('sql', { query: 'select * from sales' }),
      call('read_file', { path: 'missing.txt' }),
      call('delete_file', { path: 'sales.csv' }),
      '## Sales\n\n| town | sum |\n|---|--:|\n| Elm | 5 |\n\n- See `sales.csv`',
    );
    const findings = {};
    const check = async (name) => {
      const wide = await page.evaluate(() =>
        [...document.querySelectorAll('main, main > *, dialog')].some(
          (part) => part.scrollWidth > part.clientWidth + 1,
        ),
      );
      const found = [...(await seriousFindings(page)), ...(wide ? ['wider than the screen'] : [])];
      if (found.length > 0) findings[name] = found;
    };

    await page.getByRole('region', { name: 'Pick a model' }).waitFor();
    await check('first visit');
    await useServer(page, server);
    await submit(page, 'Record the sales');
    await button(page, 'Deny').waitFor();
    await check('approval');
    await button(page, 'Deny').click();
    await turnEnded(page);
    await composer(page).fill('/');
    await page.getByRole('listbox').waitFor();
    await check('chat');
    await send(page, '/inspect');
    await page.getByRole('group', { name: /^The exact text/ }).waitFor();
    await check('inspector');
    await page.keyboard.press('Escape');
    for (const name of ['models', 'agents', 'skills', 'lab', 'device']) {
      await goTo(page, name);
      await page.getByRole('heading', { level: 1 }).waitFor();
      await check(name);
    }
    expect(findings).toEqual({});
    expect(errors).toEqual([]);
  },
);
