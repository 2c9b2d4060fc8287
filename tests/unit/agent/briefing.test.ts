import { expect, test } from 'vitest';
import { findMentions } from '../../../src/agent/briefing/mentions';
import { budgetFor } from '../../../src/context/budget';
import { entriesOf } from '../../../src/core/entry';
import { startChat } from '../../support/chat';
import { scripted } from '../../support/scripted-model';

const entries = [
  ...['notes.txt', 'my notes.txt', 'a/plan.md', 'b/plan.md', 'garden-diary.md'].map((path) => ({
    path,
    kind: 'file',
  })),
  ...['a', 'b', 'tax returns'].map((path) => ({ path, kind: 'folder' })),
];

test.each([
  ['Open NOTES.TXT.', { files: ['notes.txt'], missing: [] }],
  ['open my notes.txt', { files: ['my notes.txt'] }],
  ['b/plan.md, please', { files: ['b/plan.md'] }],
  ['old-notes.txt or notes.txt.bak', { files: [], missing: ['old-notes.txt', 'notes.txt.bak'] }],
  ['call it "new plan.md"', { missing: ['new plan.md'] }],
  ['mail kim@site.md or see example.com, e.g. today', { missing: [] }],
  ['what is in tax returns?', { folders: ['tax returns'] }],
  ['my diary of the garden', { near: ['garden-diary.md'] }],
])('%s', (message, expected) => {
  expect(findMentions(message, entries)).toMatchObject(expected);
});

async function briefing(files, message, agent) {
  const chat = await startChat({ files, model: scripted('Ok.'), agent });
  await chat.send(message);
  return {
    chat,
    attachments: entriesOf(chat.entries, 'briefing').flatMap(({ attachments }) => attachments),
  };
}

test('a named file comes whole, a table as its columns, and a missing file as that fact', async () => {
  const files = { 'memo.txt': 'Gate code 4417', 'parts.csv': 'part,bin\nbolt,A\nnut,B\n' };
  const { attachments } = await briefing(files, 'See memo.txt, parts.csv and memos.txt');
  expect(attachments.map(({ kind }) => kind)).toEqual(['map', 'missing', 'file', 'table']);
  expect(attachments[1].text).toMatch(/memos.txt does not exist.*memo.txt/);
  expect(attachments[3].text).toContain('bolt, nut');
});

test('a large workspace gives its best passage and stays within the share', async () => {
  const filler = 'The river runs past the old mill and under the bridge.\n\n'.repeat(200);
  const many = Array.from({ length: 300 }, (_, n) => [`box${n % 40}/file-${n}.txt`, `Item ${n}`]);
  const files = {
    ...Object.fromEntries(many),
    'long.txt': `${filler}The spare key hangs in the loft.\n\n${filler}`,
  };
  const { chat, attachments } = await briefing(files, 'Where is the spare key?');
  const text = attachments.map(({ text }) => text).join('\n\n');
  expect(text).toContain('hangs in the loft');
  expect(await chat.session.model.count(text)).toBeLessThanOrEqual(
    budgetFor(4096, chat.session.agent.definition).briefing,
  );
});

test('an agent that cannot read files is told nothing of them', async () => {
  const { attachments } = await briefing({ 'memo.txt': 'private' }, 'See memo.txt', {
    tools: ['todo'],
  });
  expect(attachments).toEqual([]);
});
