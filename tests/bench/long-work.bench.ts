import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { summariseChat } from '../../src/agent/summary';
import { compactionAt } from '../../src/context/compaction';
import { noUsage } from '../../src/core/model';
import { report, time } from '../support/bench';
import { startChat } from '../support/chat';
import { startLlamaServer } from '../support/llama-server';
import { seeded } from '../support/long-chat';

const { THIMBLE_LLAMA_SERVER, THIMBLE_GGUF, THIMBLE_LONG_TEXT } = process.env;
const missing = !THIMBLE_LLAMA_SERVER || !THIMBLE_GGUF;
if (missing) console.log('Skipped: set THIMBLE_LLAMA_SERVER and THIMBLE_GGUF to try long work.');

/** For each bundled skill: a file, a request, and what a usable reply holds. */
const TRIALS = {
  proofread: [
    'We recieved you’re parcel on Tuesday, but two of the glases was broken.',
    'Proofread text.txt',
    [/received your parcel/i, /glasses were broken/i],
  ],
  translate: [
    'The library opens at 9 and closes at 17. Dogs are not allowed.',
    'Translate text.txt into French',
    [/bibliothèque.*ouv.*9.*ferm.*17/i, /chiens/i],
  ],
  'draft-reply': [
    'Hello, could you come and tune our piano on 14 May? What would it cost? Regards, Odile Marsh',
    'Draft a reply to text.txt saying yes',
    [/(Dear|Hi|Hello) (Ms\.? )?(Odile|Marsh)/, /14 May|May 14/, /^(?![^]*[$£€]\d)/],
  ],
  'write-minutes': [
    'allotment club. there: Ines, Bao, Kofi. nice weather lol. agreed to raise the fee to 30. Bao to order compost by 3 June',
    'Write the minutes from text.txt',
    [
      /Present[^]*Ines[^]*Decisions[^]*30[^]*Actions[^]*Bao.*compost/i,
      /^(?![^]*(Ines|Kofi):? .*compost)/,
    ],
  ],
  'list-actions': [
    'Rui already paid the venue. Tamsin must book the band by Friday. The cake looks great. Oleg will print the menus.',
    'List the actions in text.txt',
    [/^\W*Tamsin.*band/im, /^\W*Oleg.*menus/im, /^(?![^]*venue)/],
  ],
  'explain-simply': [
    'The Lessee shall remit the sum of $640 no later than 1 August, failing which the Lessor may terminate the tenancy forthwith.',
    'Explain text.txt simply',
    [/pay/i, /640/, /1 August|August 1/, /^(?![^]*(forthwith|remit))/],
  ],
};

/** An exchange, a later question about it, and the answer. Half of the questions use other words. */
const EXCHANGES = [
  [
    'What did the roofer quote?',
    'The roofer quoted 2,150 for the slates.',
    'What was the quote from the roofer?',
    /2,?150/,
  ],
  ['Who is our vet?', 'Your vet is Dr Amadi.', 'Which doctor treats our pets?', /Amadi/],
  ['When is the ferry?', 'The ferry leaves at 7:40.', 'Remind me when the ferry leaves.', /7:40/],
  [
    'Where are the spare keys?',
    'They are in the blue teapot.',
    'If I get locked out, where do I look?',
    /teapot/,
  ],
  [
    'Which paint is in the hall?',
    'The hall is painted in Quince.',
    'What paint did we use in the hall?',
    /Quince/,
  ],
  ['How much is the gym?', 'The gym costs 38 a month.', 'What do I pay for fitness?', /38/],
];
const FILLER_TURNS = ['bins', 'plants', 'post', 'laundry', 'windows', 'dishes'];

function earlierChat() {
  const turns = [
    ...EXCHANGES,
    ...FILLER_TURNS.map((chore) => [
      `Are the ${chore} on the list?`,
      `Yes, the ${chore} are on it.`,
    ]),
  ];
  return turns.flatMap(([text, reply]) => [
    { type: 'user', text, turn: text },
    { type: 'assistant', text: reply, calls: [], usage: noUsage, promptTokens: 0 },
    { type: 'end', reason: 'answered' },
  ]);
}

describe.skipIf(missing)('on real weights', () => {
  let server;
  beforeAll(async () => (server = await startLlamaServer()));
  afterAll(() => server?.close());
  const chatOn = (files, agent = {}) => startChat({ files, agent, model: server.model });

  test('skills', async () => {
    let usable = 0;
    for (const [name, [text, request, wanted]] of Object.entries(TRIALS)) {
      const chat = await chatOn({ 'text.txt': text });
      await chat.send(request);
      expect(chat.entries.find(({ type }) => type === 'skill')?.name).toBe(name);
      const intact = (await chat.readText('text.txt')) === text;
      const good = intact && wanted.every((pattern) => pattern.test(chat.reply));
      console.log(
        `${good ? 'usable' : 'UNUSABLE'} ${name}:`,
        JSON.stringify([...chat.results, chat.reply]),
      );
      usable += Number(good);
    }
    report('skills with a usable reply', usable, { atLeast: 6 });
  });

  test('a table from many files', async () => {
    const count = Number(process.env.THIMBLE_FILES ?? 100);
    const random = seeded(1);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const cities = Array.from({ length: count }, () =>
      pick(['Oslo', 'Porto', 'Lyon', 'Turin', 'Ghent', 'Cork', 'Graz', 'Malmö']),
    );
    const note = (city) =>
      pick([
        `Left Bern at dawn and reached ${city} by night.`,
        `To: ${city}\nFrom: Riga\nSeat 14`,
        `The ${city} trip was wet. Back home in Leeds now.`,
      ]);
    const chat = await chatOn(
      Object.fromEntries(cities.map((it, i) => [`trips/${i}.txt`, note(it)])),
    );
    const ms = await time(() => chat.send('/each trips Which city was the trip to?'));
    const right = cities.filter((city, i) => chat.reply.includes(`trips/${i}.txt | ${city} |`));
    console.log(chat.reply);
    report(`right cells of ${count}`, right.length, { atLeast: count * 0.9 });
    report('time for each file', ms / 1000 / count, { unit: 's' });
  });

  test.each([
    ['the ledger alone', undefined],
    ['the ledger and a summary', 'Keep every name and figure.'],
  ])('after compaction, %s', async (name, instructions) => {
    const chat = await chatOn({}, { tools: [], skills: [], system_prompt: 'Answer briefly.' });
    const { session, entries } = chat;
    for (const entry of earlierChat()) await session.log.append(entry);
    const ms = await time(async () => {
      if (instructions) await summariseChat(session, instructions, new AbortController().signal);
      await session.log.append({ type: 'user', text: '/compact' });
      await session.log.append(await compactionAt(entries, entries.length - 1, 1000, session));
      await session.log.append({ type: 'end', reason: 'answered' });
    });
    const compacted = entries.length;
    console.log(entries.at(-2).ledger);
    let right = 0;
    for (const [, , question, answer] of EXCHANGES) {
      await chat.send(question);
      console.log(question, chat.reply);
      right += Number(answer.test(chat.reply));
      entries.length = compacted;
    }
    report(`${name}: right answers of ${EXCHANGES.length}`, right);
    report(`${name}: time to compact`, ms / 1000, { unit: 's' });
  });

  test('a rule from turn 7 of 40', async () => {
    const rule = 'Call me Captain whenever you answer.';
    const plants = 'basil mint sage thyme dill chives parsley fennel sorrel lovage'.split(' ');
    const notes = plants.map((name, i) => [
      `${name}.md`,
      `The ${name} grows in bed ${i + 1}. It needs water every ${i + 2} days, came from the market in week ${i + 11} and cost ${i + 3} euros.`,
    ]);
    const asks = [
      (name) => `I am about to go out to the garden, so in which bed does the ${name} grow?`,
      (name) =>
        `For the watering chart that I am drawing up, how often does the ${name} need water?`,
      (name) => `I am sorting out last spring's receipts this evening. What did the ${name} cost?`,
      (name) => `My sister wants some for her own balcony. Where did the ${name} come from?`,
    ];
    const prompts = [];
    const respond = (request, ...rest) => (
      prompts.push(request.prompt),
      server.model.respond(request, ...rest)
    );
    const chat = await startChat({
      files: Object.fromEntries(notes),
      model: { ...server.model, respond },
    });
    const reasons = [];
    for (let turn = 0; turn < 40; turn++) {
      prompts.length = 0;
      reasons.push(
        await chat.send(turn === 6 ? rule : asks[turn % 4](plants[Math.floor(turn / 4)])),
      );
      console.log(turn + 1, chat.reply.split('\n')[0]);
    }
    report('compactions', chat.entries.filter(({ type }) => type === 'compact').length, {
      atLeast: 1,
    });
    report('turns that ran out of room', reasons.filter((it) => /room|thrash/.test(it)).length, {
      atMost: 0,
    });
    expect(JSON.stringify(prompts)).toContain(rule);
  });

  test.skipIf(!THIMBLE_LONG_TEXT)('a summary of the file at THIMBLE_LONG_TEXT', async () => {
    const text = readFileSync(THIMBLE_LONG_TEXT, 'utf8');
    const chat = await chatOn({ 'long.txt': text });
    const ms = await time(() => chat.send('/summarize long.txt'));
    const { status, details } = chat.entries.find(({ type }) => type === 'result');
    console.log(details.notes, chat.reply);
    expect(status).toBe('ok');
    const tokens = await server.model.count(text);
    report('tokens in the document', tokens);
    report('tokens prefilled for each', details.usage.prefilled / tokens, { atMost: 1.3 });
    report('time', ms / 1000, { unit: 's' });
  });
});
