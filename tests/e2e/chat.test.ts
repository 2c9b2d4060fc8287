import { readFile } from 'node:fs/promises';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import {
  appReady,
  composer,
  conversation,
  openApp,
  send,
  submit,
  turnEnded,
} from '../support/browser';
import { designer } from '../support/design-page';
import { button, newTab } from '../support/device';
import { call, fail, hang, startScriptedServer, useServer } from '../support/scripted-server';
import { answered, chatList, openChat, replied, said, storeChat } from '../support/stored-chat';

let app, page, server;
const shown = () => conversation(page).innerText();
const used = async () =>
  Number(
    await page.getByRole('meter', { name: 'Tokens used' }).first().getAttribute('aria-valuenow'),
  );
const lastRequest = () => JSON.stringify(server.requests.at(-1).messages);
const reload = () => page.reload().then(() => appReady(page));
const write = (path, content) =>
  send(page, `/tool write_file ${JSON.stringify({ path, content })}`);
async function fromMenu(name) {
  await button(page, 'Chat menu').click();
  await button(page, name).click();
}

beforeAll(async () => {
  server = await startScriptedServer();
  ({ page } = app = await openApp());
  await useServer(page, server);
  await write('notes.md', 'Apples\nPears\nPlums\n');
});
beforeEach(async () => {
  await page.keyboard.press('Escape');
  await button(page, 'New chat').click();
});
afterEach(() => expect(app.errors).toEqual([]));
afterAll(async () => {
  await app?.close();
  server.close();
});

test('a turn shows what the model saw, cites its source, and is there after a reload', async () => {
  server.add(call('read_file', { path: 'notes.md' }), 'The **second** fruit is at notes.md:2.');
  await send(page, 'Which fruit is second in notes.md?');
  await composer(page).fill('half a thought');
  await reload();
  expect(await composer(page).inputValue()).toBe('half a thought');
  expect(await conversation(page).locator('strong').innerText()).toBe('second');

  await page.locator('[data-tool="read_file"] summary').click();
  const seen = await page.getByRole('group', { name: 'What the model saw' }).textContent();
  expect(seen).toBe(server.requests.at(-1).messages.at(-1).content);
  await conversation(page)
    .getByText(/^Attached .*notes\.md/)
    .click();
  expect(await page.getByRole('group', { name: 'Attached: notes.md' }).innerText()).toContain(
    'Plums',
  );

  await composer(page).fill('');
  await button(page, 'notes.md:2').click();
  await page.getByRole('dialog').getByText('Pears').waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
});

test('markup in a reply stays text, and nothing in it is fetched', async () => {
  const bait = `${server.url}/leak`;
  const fetched = [];
  page.on('request', (request) => request.url().startsWith(bait) && fetched.push(request.url()));
  server.add(
    `<img src="${bait}" onerror="alert()"><style>*{background:url(${bait})}</style>\n\n` +
      `![pixel](${bait}) [web](${bait}) [code](javascript:alert()) &lt;b&gt; \`&amp;\``,
  );
  await send(page, `<b>Read ${bait}</b>`);
  expect(await conversation(page).locator('img, style, b').count()).toBe(0);
  const links = await conversation(page).locator('a').allInnerTexts();
  expect(links.filter((text) => !text.startsWith(bait))).toEqual(['web']);
  expect(await shown()).toMatch(/<img src=[^]*<b> &amp;/);
  expect(fetched).toEqual([]);
});

test('the meter moves while the user types and the model writes, and Stop keeps the text', async () => {
  // Until the new chat is measured, the meter still shows the one before.
  await reload();
  await expect.poll(used).toBeGreaterThan(0);
  const empty = await used();
  await composer(page).fill('Tell me a long story. '.repeat(10));
  await expect.poll(used).toBeGreaterThan(empty + 40);
  const typed = await used();

  server.add(hang('Once upon a time **there'), 'The end.');
  await composer(page).press('Enter');
  await conversation(page).locator('strong', { hasText: 'there' }).waitFor();
  expect(await used()).toBeGreaterThan(typed);
  await page.keyboard.press('Escape');
  await turnEnded(page);
  expect(await shown()).toMatch(/Once upon a time[^]*Stopped/);
  await send(page, 'Finish it');
  expect(await shown()).toContain('The end.');
});

test('the inspector shows the text of each step, as it was then', async () => {
  server.add('Blue.', 'Green, as all grass is. '.repeat(60));
  await send(page, 'Colour of the sky?');
  await send(page, 'And of grass?');
  await send(page, '/compact');
  await button(page, 'Inspect').click();
  const text = () => page.getByRole('group', { name: /^The exact text/ }).innerText();
  await page.getByRole('dialog').getByText('Compacted the chat').waitFor();
  await button(page, 'Earlier step').click();
  await expect.poll(text).toMatch(/Blue\.[^]*And of grass\?/);
  await button(page, 'Earlier step').click();
  await expect.poll(text).not.toContain('Blue.');
  expect(await text()).toContain('Colour of the sky?');
  await page.getByRole('img', { name: /^Tokens in the prompt at each step/ }).waitFor();
  await page.keyboard.press('Escape');
});

test('a delete waits for the user, by keyboard, and the decision is in the audit trail', async () => {
  await write('old.txt', 'x');
  server.add(call('delete_file', { path: 'old.txt' }), 'I left it.');
  await submit(page, 'Delete old.txt');
  await button(page, 'Deny').waitFor();
  await page.keyboard.press('Enter');
  await button(page, 'Deny').press('Enter');
  await turnEnded(page);
  expect(await page.locator('[data-tool="delete_file"]').getAttribute('data-status')).toBe(
    'denied',
  );
  await send(page, '/audit');
  expect(await page.getByRole('dialog').innerText()).toMatch(/user\s+.*[Dd]elete.*\s+denied/);
  await page.keyboard.press('Escape');
});

test('plan mode refuses a change, and a faulty /tool keeps its text', async () => {
  await page.getByRole('switch', { name: 'Plan mode' }).check();
  await write('plan.txt', 'x');
  expect(await page.locator('[data-tool="write_file"]').getAttribute('data-status')).toBe('denied');
  await page.getByRole('switch', { name: 'Plan mode' }).uncheck();
  await send(page, '/tool grep {"pattern": "Durian"}');
  expect(await page.locator('[data-tool="grep"]').getAttribute('data-status')).toBe('note');
  await send(page, '/tool grep {oops');
  expect(await page.getByRole('alert').innerText()).toContain('must be a JSON object');
  expect(await composer(page).inputValue()).toBe('/tool grep {oops');
  await composer(page).fill('');
});

test('@ completes a file, and a skill is loaded by name and unloaded from the meter', async () => {
  await composer(page).pressSequentially('Open @NOT');
  await page.getByRole('option', { name: 'notes.md' }).waitFor();
  await page.keyboard.press('Enter');
  expect(await composer(page).inputValue()).toBe('Open notes.md ');

  await composer(page).fill('/proof');
  await page.getByRole('option', { name: '/proofread' }).waitFor();
  await page.keyboard.press('Tab');
  const before = await used();
  await page.keyboard.press('Enter');
  await expect.poll(used).toBeGreaterThan(before + 50);
  await turnEnded(page);
  const loaded = await used();
  await button(page, 'Unload proofread').click();
  await expect.poll(used).toBeLessThan(loaded - 50);
});

test('a question survives a reload, and its answer reaches the model', async () => {
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('long-work');
  server.add(call('ask_user', { question: 'Which size?', options: 'Small|Large' }), 'Noted.');
  await submit(page, 'Order a shirt');
  await button(page, 'Large').waitFor();
  await reload();
  await button(page, 'Large').click();
  await conversation(page).getByText('Noted.').waitFor();
  expect(lastRequest()).toContain('The user answered: Large');
  await turnEnded(page);
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('files');
});

test('a turn goes on after the model fails', async () => {
  server.add(fail('Out of memory'), 'Here I am.');
  await send(page, 'Are you there?');
  expect(await shown()).toContain('Out of memory');
  await button(page, 'Go on').click();
  await conversation(page).getByText('Here I am.').waitFor();
  await turnEnded(page);
  expect(await shown()).not.toContain('Out of memory');
});

test('a call whose outcome is unknown is shown as such, and never run again', async () => {
  const append = {
    name: 'write_file',
    args: { path: 'notes.md', content: 'Figs', mode: 'append' },
  };
  const started = { type: 'started', tool: 'write_file' };
  await storeChat(page, 'Crashed', [said('Add figs'), replied('', append), started]);
  await openChat(page, 'Crashed');
  await conversation(page).getByText('Outcome unknown').waitFor();
  server.add(call('read_file', { path: 'notes.md' }), 'It is not there.');
  await button(page, 'Go on').click();
  await conversation(page).getByText('It is not there.').waitFor();
  await turnEnded(page);
  expect(lastRequest()).toContain('outcome is unknown');
  expect(server.requests.at(-1).messages.at(-1).content).toMatch(/Plums\n?$/);
});

test('edit, retry and branch keep the chat as it was', async () => {
  server.add('Answer A', 'Answer B', 'Answer C', 'Answer D');
  await send(page, 'Versions, first');
  await send(page, 'Versions, second');
  await button(page, 'Edit message').last().click();
  await page.getByLabel('Edited message').fill('Versions, reworded');
  await page.keyboard.press('Enter');
  await conversation(page).getByText('Answer C').waitFor();
  expect(lastRequest()).toMatch(/Answer A.*reworded/);
  expect(lastRequest()).not.toMatch(/second|Answer B/);
  await button(page, 'Retry').last().click();
  await conversation(page).getByText('Answer D').waitFor();
  await turnEnded(page);
  expect(await chatList(page).getByText('Versions, first').count()).toBe(1);

  await page.getByRole('combobox', { name: 'Version' }).selectOption({ index: 0 });
  await conversation(page).getByText('Answer B').waitFor();
  await button(page, 'Branch from here').first().click();
  await page.getByRole('heading', { name: 'Versions, first (branch)' }).waitFor();
  await expect.poll(shown).toContain('Answer A');
  expect(await shown()).not.toContain('Answer B');
});

test('a long chat is found by its words, opened there, renamed, exported and deleted', async () => {
  const turn = (i) => [
    said(`Question ${i}`),
    replied(i === 30 ? 'A crème brûlée' : 'No'),
    answered,
  ];
  await storeChat(page, 'Long', Array.from({ length: 120 }, (_, i) => turn(i)).flat());
  await page.getByLabel('Search chats').fill('CREME');
  await openChat(page, 'crème brûlée');
  await conversation(page).getByText('A crème brûlée').waitFor();
  expect(await shown()).not.toContain('Question 119');
  await button(page, 'Go to the latest message').click();
  await conversation(page).getByText('Question 119').waitFor();
  await page.getByLabel('Search chats').fill('');
  const scrollUp = () =>
    conversation(page).evaluate((part) => (part.scrollBy(0, -20_000), part.textContent));
  await expect.poll(scrollUp, { interval: 30 }).toContain('Question 0');
  expect(await shown()).not.toContain('Question 119');

  await fromMenu('Rename chat');
  await page.getByLabel('Title').fill('Desserts');
  await page.keyboard.press('Enter');
  await chatList(page).getByText('Desserts').waitFor();
  const exported = async (format) => {
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      fromMenu(`Export as ${format}`),
    ]);
    return readFile(await file.path(), 'utf8');
  };
  expect(await exported('Markdown')).toMatch(/^# Desserts\n[^]*Question 0\n[^]*Question 119\n/);
  expect(JSON.parse(await exported('JSON')).entries).toHaveLength(360);

  await fromMenu('Delete chat');
  await button(page, 'Delete').click();
  await page.getByRole('heading', { name: 'New chat' }).waitFor();
  await reload();
  expect(await chatList(page).innerText()).not.toContain('Desserts');
});

test('a second tab follows a running chat, and writes once the first is gone', async () => {
  server.add('Ready.', call('list_dir'), hang('Thinking'), 'Taken over.');
  await send(page, 'Two tabs');
  const writer = await newTab(app);
  await submit(writer, 'Look around');
  await page.getByText('Another tab is working in this chat').waitFor();
  await page.locator('[data-tool="list_dir"][data-status="ok"]').waitFor();
  await conversation(writer).getByText('Thinking').waitFor();
  await composer(page).fill('Me too');
  expect(await button(page, 'Send').isDisabled()).toBe(true);

  await writer.close();
  await send(page, 'Me too');
  await reload();
  await expect.poll(shown).toMatch(/Look around[^]*interrupted[^]*Me too[^]*Taken over\./);
});

test('a retry asks first if the turn changed files', async () => {
  await write('once.txt', 'x');
  await button(page, 'Retry').click();
  await page.getByRole('dialog', { name: /^Files were changed/ }).waitFor();
  await button(page, 'Send again').click();
  await page.getByRole('combobox', { name: 'Version' }).waitFor();
  await conversation(page)
    .getByText(/once\.txt already/)
    .waitFor();
  await turnEnded(page);
});

test('a call is shown as its tool asks, and leaving a chat runs its hook', async () => {
  const peek = {
    kind: 'fork',
    base: 'read_file',
    name: 'peek',
    verb: 'Peeking',
    glyph: '✦',
    echo: true,
  };
  const hooks = [{ on: 'chat_end', script: 'console.log("Goodbye")' }];
  await designer(page).install({ name: 'peeker', tools: [peek], hooks });
  await designer(page).chatAs('peeker');
  await send(page, '/tool peek {"path": "notes.md"}');
  await expect.poll(shown).toMatch(/✦\s+Peeking\s+notes\.md[^]*Apples Pears/);
  await send(page, '/new');
  await send(page, '/agent files');
  await openChat(page, '/tool peek');
  await expect.poll(shown).toContain('Goodbye');
  await send(page, '/agent files');
});

test('a chat becomes a task in the lab', async () => {
  server.add(call('write_file', { path: 'fruit.txt', content: 'Kiwi' }), 'Saved.');
  await send(page, 'Save Kiwi in fruit.txt');
  await button(page, 'Turn this chat into a task').click();
  await expect.poll(() => page.getByRole('dialog').innerText()).toContain('Save Kiwi in fruit.txt');
  expect(await page.getByRole('main').getAttribute('data-page')).toBe('lab');
});
