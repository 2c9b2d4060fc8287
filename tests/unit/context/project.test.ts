import { expect, test } from 'vitest';
import { budgetFor } from '../../../src/context/budget';
import { project } from '../../../src/context/project';
import { agentSchema } from '../../../src/core/agent';

const definition = agentSchema.parse({ name: 'plain' });
const agent = { definition, systemPrompt: 'Be brief.', tools: [], skills: [] };
const texts = (...entries) =>
  project(entries, agent, { window: 4096, family: 'qwen3' }).prompt.messages.map(
    ({ role, text }) => `${role}: ${text}`,
  );

const user = (text) => ({ type: 'user', text });
const reply = (text, ...names) => ({
  type: 'assistant',
  text,
  calls: names.map((name) => ({ name, args: {} })),
});
const result = (content) => ({ type: 'result', content });
const skill = (name, by) => ({ type: 'skill', name, text: name, by });
const end = (reason = 'answered') => ({ type: 'end', reason });

test('the window is shared out as documented', () => {
  expect(budgetFor(4096, definition)).toMatchObject({
    reserve: 512,
    input: 3379,
    fixed: 506,
    clearAt: 2027,
    compactAt: 2703,
  });
  expect(budgetFor(32768, definition).input).toBe(27033);
});

test('what the harness attaches goes before the request, and what it notes goes nowhere', () => {
  const briefing = { type: 'briefing', attachments: [{ text: 'map' }, { text: 'file' }] };
  const notes = [{ type: 'decision', answer: 'yes' }, { type: 'audit' }, { type: 'started' }];
  expect(texts(user('ask'), skill('a', 'harness'), briefing, ...notes)).toEqual([
    'user: a',
    'user: map\n\nfile',
    'user: ask',
  ]);
});

test('nothing comes between a call and its result, and a call with none is said to be interrupted', () => {
  const log = [user('go'), reply('', 'x', 'y'), skill('a', 'model'), result('one'), user('next')];
  expect(texts(...log)).toEqual([
    'user: go',
    'assistant: ',
    'tool: one',
    'tool: Error: this call was interrupted.',
    'user: a',
    'user: next',
  ]);
});

test('a stub takes the place of its entry, and the latest stub wins', () => {
  const clear = (text) => ({ type: 'clear', stubs: [{ entry: 2, text }] });
  const log = [user('go'), reply('', 'x'), result('long'), clear('cut'), clear('gone')];
  expect(texts(...log).at(-1)).toBe('tool: gone');
});

test('a compaction keeps loaded skills, and the request of the turn that it cuts', () => {
  const log = [
    ...[user('old'), skill('mine', 'user'), skill('routed', 'harness'), reply('ok'), end()],
    ...[user('go'), reply('', 'x'), result('one'), reply('', 'x'), result('two')],
    { type: 'compact', keepFrom: 8, ledger: 'notes' },
  ];
  const rest = ['user: notes', 'user: go', 'assistant: ', 'tool: two'];
  expect(texts(...log)).toEqual(['user: mine', ...rest]);
  expect(texts(...log, { type: 'unload', name: 'mine' })).toEqual(rest);
});

test('a command is hidden from the model, and a request that was stopped is not', () => {
  const log = [
    user('/a'),
    skill('a', 'user'),
    end(),
    user('first'),
    end('stopped'),
    user('second'),
  ];
  expect(texts(...log)).toEqual(['user: a', 'user: first', 'user: second']);
});
