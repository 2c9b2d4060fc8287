import { expect, test } from 'vitest';
import { z } from 'zod';
import { madeUp } from '../../../../src/agent/guide/own-arguments';
import { entriesOf } from '../../../../src/core/entry';
import { defineTool } from '../../../../src/core/tool';
import { startChat } from '../../../support/chat';
import { call, scripted } from '../../../support/scripted-model';

const tool = (name, description, shape, effect = { kind: 'read' }) =>
  defineTool({
    name,
    description,
    parameters: z.object(shape),
    effect,
    run: () => ({ content: 'Parcel 7731' }),
  });

const postage = tool('parcel_postage', 'Price the postage of a parcel.', {
  grams: z.number(),
  town: z.string(),
  speed: z.string().optional(),
});
const track = tool('track_parcel', 'Track where a parcel is.', { id: z.int() });
const cancel = tool(
  'cancel_delivery',
  'Cancel a delivery.',
  { id: z.int() },
  { kind: 'write', reversible: true },
);

async function ask(text, ...steps) {
  const model = await scripted(...steps);
  const agent = { tools: [], aids: { decisions: true, checks: false } };
  const chat = await startChat({ model, agent, tools: [postage, track, cancel] });
  await chat.send(text);
  const calls = entriesOf(chat.entries, 'result').map(({ tool, args }) => [tool, args]);
  return { chat, calls, shapes: model.requests.map(({ shape }) => shape) };
}

test.each([
  ['Postage for 1.5 kg to Ghent', { grams: 1500, town: 'Ghent' }, [], []],
  ['Porto für 1.250,5 g nach Köln', { grams: 1250.5, town: 'Koln', speed: 'fast' }, [], []],
  ['Postage for five grams to Ghent', { grams: 5, town: 'Ghent', speed: 'express' }, [], ['speed']],
  ['Parcel postage for 20 g to the Big Apple', { grams: 20, town: 'New York' }, [], []],
  ['Parcel postage to Ghent, 10% off', { grams: 100, town: 'Ghent' }, ['grams'], []],
  ['The price of 20 stamps', { grams: 20, town: 'Paris' }, ['town'], []],
  ['Tell me a joke', { grams: 1, town: 'A' }, ['grams', 'town'], []],
])('after %j, the call %j lacks %j and guesses %j', (text, args, needed, optional) => {
  expect(madeUp({ args }, postage, text, text)).toEqual({ needed, optional });
});

test('a call with a made-up value never runs, and the model may only reply', async () => {
  const { chat, calls, shapes } = await ask(
    'Cancel my delivery',
    call('cancel_delivery', { id: 4821 }),
    'Which one?',
  );
  expect(calls).toEqual([]);
  expect(shapes[1]).toMatchObject({ calls: [], text: true });
  expect(chat.reply).toBe('Which one?');
});

test('a guessed option is left to its default, and a value may come from a result', async () => {
  const { calls } = await ask(
    'Price my 300 g parcel to Ghent, then find it',
    call('parcel_postage', { grams: 300, town: 'Ghent', speed: 'express' }),
    call('track_parcel', { id: 7731 }),
    'Found.',
  );
  expect(calls).toEqual([
    ['parcel_postage', { grams: 300, town: 'Ghent' }],
    ['track_parcel', { id: 7731 }],
  ]);
});

test('a request in another tool’s words gets a second draft with that tool', async () => {
  const { calls, shapes } = await ask(
    'Track parcel 55',
    call('cancel_delivery', { id: 55 }),
    call('track_parcel', { id: 55 }),
    'Here.',
  );
  expect(shapes[1].calls.map(({ name }) => name)).toEqual(['track_parcel']);
  expect(calls).toEqual([['track_parcel', { id: 55 }]]);
});

test('words never push the model towards a tool that acts', async () => {
  const { calls, shapes } = await ask(
    'Do not cancel delivery 55',
    call('track_parcel', { id: 55 }),
    'It is on its way.',
  );
  expect(shapes[0].text).toBe(true);
  expect(calls).toEqual([['track_parcel', { id: 55 }]]);
});
