import { zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { goTo } from './browser';
import { designer } from './design-page';
import { addFiles, button, command, toolCommand } from './device';
import { filler } from './long-chat';
import { startScriptedLlama } from './scripted-llama';
import { call, startScriptedServer, useServer } from './scripted-server';

export const SECRETS = { apiKey: 'sk-not-for-backups', variable: 'pin-not-for-backups' };
export const letter = readFileSync('tests/fixtures/stored/letter.pdf');

async function pick(page, label, name, text) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, label).click(),
  ]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

async function addDesigns(page) {
  await goTo(page, 'skills');
  const skill = '---\nname: tide-tables\ndescription: Read tide tables.\n---\nGive times in UTC.\n';
  await pick(page, 'Import a zip', 'SKILL.md', skill);
  await page.getByRole('dialog').locator('button.primary').click();
  await button(page, 'Edit tide-tables').waitFor();

  const ui = designer(page);
  const vars = [{ kind: 'literal', name: 'pin', secret: true }];
  await ui.install({ name: 'harbour', tools: ['read_file'], vars });
  await ui.edit('harbour', 'Hooks and vars');
  await ui.field('Value').fill(SECRETS.variable);
  await ui.save();
}

async function addLabRun(page, server) {
  await goTo(page, 'lab');
  const task = { turns: ['What colour is the buoy?'], checks: [{ answer: 'red' }] };
  const suite = zipSync({
    'buoy/task.json': Buffer.from(JSON.stringify(task)),
    'buoy/files/buoy.txt': Buffer.from('red'),
  });
  await pick(page, 'Import a zip or file', 'buoys.zip', suite);
  await page.getByRole('combobox', { name: 'Suite' }).selectOption('buoys');
  server.add('It is red.');
  await page
    .getByRole('region', { name: /experiment/i })
    .locator('button.primary')
    .first()
    .click();
  await page.getByRole('region', { name: 'Tasks solved' }).getByText('1 of 1').first().waitFor();
}

/** A chat with every type of entry, whose last change can still be undone. */
async function addChat(page, server) {
  await goTo(page, 'chat');
  await command(page, '/new');
  const read = (offset) => call('read_file', { path: 'log.txt', offset, limit: 30 });
  server.add(...[1, 31, 61, 91, 121].map(read), 'It holds 987654 lines.', 'I have read it.');
  server.add(...Array(6).fill('Very well.'));
  await command(page, 'Read the harbour log');
  await command(page, '/tide-tables Say hello');
  await command(page, '/unload tide-tables');
  await command(page, '/compact');

  const llama = await startScriptedLlama(() => 'Good morning.');
  onTestFinished(llama.close);
  await useServer(page, llama);
  await command(page, 'Tidy the harbour log');

  await toolCommand(page, 'move_file', { path: 'letter.pdf', to: 'post/' });
  await toolCommand(page, 'delete_file', { path: 'old.txt' });
  await toolCommand(page, 'sql', { query: 'select sum(fee) from fees' });
  await toolCommand(page, 'edit_file', { path: 'café.md', old_string: 'tea', new_string: 'cocoa' });
}

/** Uses the app until every store holds something, secrets included. */
export async function fillProfile(page) {
  const server = await startScriptedServer();
  onTestFinished(server.close);
  await useServer(page, server, { window: 4096, apiKey: SECRETS.apiKey });
  await addFiles(page, {
    'café.md': '# Menu\n\ntea\n',
    'fees.csv': 'boat,fee\nTern,12\nGull,30\n',
    'log.txt': filler(12_000),
    'large.txt': 'wave\n'.repeat(60_000),
    'old.txt': 'gone',
    'letter.pdf': letter,
  });
  await addDesigns(page);
  await addLabRun(page, server);
  await addChat(page, server);
}
