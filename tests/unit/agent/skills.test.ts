import { expect, test } from 'vitest';
import { measure } from '../../../src/context/meter';
import { skillText } from '../../../src/context/skill-text';
import { bundledSkills } from '../../../src/skills/bundled';
import { startChat } from '../../support/chat';
import { filler, startLongChat } from '../../support/long-chat';
import { call, scripted } from '../../support/scripted-model';

const skill = (name, body, files = {}) => ({ name, description: 'A way.', body, files });
const packing = skill('pack-bags', 'Roll the shirts.', { 'references/sizes.md': 'Cabin: 55 cm' });
const handbook = skill(
  'handbook',
  ['Holidays', 'Expenses', 'Parking']
    .map((title) => `## ${title}\n${title} rule.\n${filler(2600)}`)
    .join(''),
);
const loaded = async ({ entries, session: { agent, model } }) =>
  (await measure(entries, agent, model)).meter.skills.map(({ name }) => name);
const busyTurn = [...Array.from({ length: 6 }, (_, id) => call('fetch_part', { id })), 'Done.'];
const outputs = Array.from({ length: 6 }, (_, i) => filler(1900 + i).slice(0, 2000));

test('six skills are bundled, each under 300 tokens', async () => {
  const { session } = await startChat();
  expect(bundledSkills).toHaveLength(6);
  for (const bundled of bundledSkills) {
    expect(await session.model.count(skillText(bundled, session.agent))).toBeLessThan(300);
  }
});

test('a skill loaded by hand outlasts clearing and compaction, until it is unloaded', async () => {
  const chat = await startLongChat({ skills: [packing], outputs, steps: busyTurn });
  await chat.send('/pack-bags');
  expect(chat.reply).toMatch(/^Loaded pack-bags \(\d+ tokens\)/);
  await chat.send('Fetch.');
  await chat.send('/compact');
  expect([chat.ofType('clear').length, chat.ofType('compact').length]).toEqual([1, 1]);
  expect(await loaded(chat)).toEqual(['pack-bags']);
  await chat.send('/unload pack-bags');
  expect(await loaded(chat)).toEqual([]);
});

test('a skill that the harness loaded lasts for its turn, and is then cleared like a result', async () => {
  const chat = await startLongChat({
    skills: [packing],
    outputs,
    steps: [...busyTurn, ...busyTurn],
  });
  await chat.send('Pack my bags.');
  expect(chat.lastPrompt()).toContain('Roll the shirts.');
  await chat.send('Fetch.');
  expect(chat.lastPrompt()).not.toContain('Roll the shirts.');
});

test('selecting skills gives the model tools to list and load them, and to read a reference', async () => {
  const chat = await startLongChat({
    agent: { skills: ['write-minutes'], skill_tools: true },
    steps: [
      call('list_skills'),
      call('load_skill', { name: 'write-minuts' }),
      call('load_skill', { name: 'write-minutes' }),
      call('load_skill', { name: 'write-minutes', part: 'references/formal.md' }),
      'Done.',
    ],
  });
  await chat.send('Help.');
  expect(chat.results).toEqual([
    expect.stringMatching(/^write-minutes: Write the minutes[^\n]*$/),
    'Error: There is no skill write-minuts. Use one of: write-minutes.',
    'Loaded write-minutes.',
    expect.stringContaining('# Formal minutes'),
  ]);
  expect(await loaded(chat)).toEqual(['write-minutes']);
});

test('without the skill tools, read_file reaches a reference', async () => {
  const read = ({ prompt }) =>
    call('read_file', { path: /path="(.*)"/.exec(prompt.messages[0].text)[1] });
  const chat = await startLongChat({ skills: [packing], steps: [read, '55 cm'] });
  await chat.send('/pack-bags for Rome');
  expect(chat.results[0]).toContain('Cabin: 55 cm');
});

test('a skill too big for the window is offered by section', async () => {
  const chat = await startLongChat({ skills: [handbook], steps: ['Level two.'] });
  await chat.send('/handbook');
  expect(chat.reply).toContain('/handbook#holidays, /handbook#expenses, /handbook#parking');
  await chat.send('/handbook Where is the parking?');
  expect(chat.lastPrompt()).toContain('Parking rule.');
  expect(chat.lastPrompt()).not.toContain('Holidays rule.');
  await chat.send('/handbook#expenses');
  await chat.send('/handbook#holidays');
  expect(chat.reply).toMatch(/loaded skills already take.*\/unload handbook/);
  await chat.send('/unload handbook');
  expect(await loaded(chat)).toEqual([]);
});

test('a mistyped command is not sent to the model, and a path is', async () => {
  const chat = await startLongChat({ files: { 'compacts/a.md': 'a' }, steps: ['It does.'] });
  await chat.send('/compcat');
  expect(chat.reply).toMatch(/\/compcat/);
  await chat.send('/compacts has my notes');
  expect(chat.lastPrompt()).toBe('/compacts has my notes');
});

test('a guided model follows a skill on a long text part by part, and changes nothing', async () => {
  const text = filler(7000);
  const model = await scripted.with({ family: 'smollm2' })('un', 'deux');
  const chat = await startChat({ model, files: { 'a.txt': text } });
  await chat.send('Translate a.txt into French');
  expect(chat.reply).toBe('un\n\ndeux\n\nSource: a.txt');
  const shown = model.requests.map(
    ({ prompt }) => /\nText:\n([^]*?)\n\n/.exec(prompt.messages.at(-1).text)[1],
  );
  expect(`${shown.join('\n')}\n`).toBe(text);
  expect(await chat.readText('a.txt')).toBe(text);
});
