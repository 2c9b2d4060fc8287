import { expect, test } from 'vitest';
import { budgetFor } from '../../../src/context/budget';
import { measure } from '../../../src/context/meter';
import { filler, seeded, startLongChat } from '../../support/long-chat';
import { call } from '../../support/scripted-model';

const STEPS = 200;
const RULE = 'Beträge nennst du bitte ausschließlich in Schweizer Franken.';
const seeds = Array.from({ length: Number(process.env.THIMBLE_SEEDS ?? 1) }, (_, i) => i + 1);

async function randomChat(window, seed) {
  const random = seeded(window + seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const text = (...lengths) =>
    filler(pick(lengths), pick(['prose', 'prose', 'digits', 'cjk', 'emoji']), random);
  const outputs = Array.from({ length: 24 }, () => text(20, 300, window / 3, window, 60_000));
  const skills = [200, 900, window * 2].map((length, i) => ({
    name: `way-${i}`,
    description: 'A way.',
    body: ['One', 'Two', 'Three'].map((title) => `# ${title}\n${text(length / 3)}`).join('\n'),
    files: {},
  }));
  const fetching = () => call('fetch_part', { id: Math.floor(random() * outputs.length) });
  let written = 0;
  const moves = [
    ...Array(4).fill(fetching),
    ...Array(4).fill(() => `${text(10, 40, 120)}Done.`),
    () => ({ calls: [fetching(), fetching(), fetching()].flatMap(({ calls }) => calls) }),
    () => call('write_file', { path: `out/${written++}.txt`, content: text(30, 150) }),
    () => call('load_skill', { name: pick(skills).name, part: pick([undefined, 'two']) }),
    () => call('todo', { action: 'add', item: text(10).slice(0, 20).toWellFormed() }),
  ];
  const meters = [];
  const step = async () => {
    const { agent, model } = chat.session;
    meters.push((await measure(chat.entries, agent, model)).meter);
    return pick(moves)();
  };
  const chat = await startLongChat({
    window,
    outputs,
    skills,
    steps: Array(STEPS * 2).fill(step),
    agent: { tools: ['read_file', 'write_file', 'load_skill', 'todo'] },
  });
  const messages = [
    ...Array(6).fill(() => `${text(20, 80, 400)}?`),
    () => `${text(window / 2, window * 6)}?`,
    () => `/${pick(skills).name}`,
    () => `/unload ${pick(skills).name}`,
  ];
  const reasons = [await chat.send(`/remember ${RULE}`)];
  while (meters.length < STEPS) {
    const message = random() < 0.02 ? '/compact' : pick(messages)();
    reasons.push(await chat.send(message, { pasteInChat: random() < 0.5 }));
  }
  return { chat, meters, reasons };
}

test.each([4096, 8192, 16384, 32768].flatMap((window) => seeds.map((seed) => [window, seed])))(
  'a random chat at %i tokens (seed %i) stays in budget, and the meter equals what is sent',
  async (window, seed) => {
    const { chat, meters, reasons } = await randomChat(window, seed);
    const { input } = budgetFor(window, chat.session.agent.definition);
    expect(reasons.filter((reason) => ['out_of_room', 'model_failed'].includes(reason))).toEqual(
      [],
    );
    expect(chat.ofType('clear').length).toBeGreaterThan(0);
    expect(chat.ofType('compact').length).toBeGreaterThan(0);
    meters.forEach(({ prompt, tools, skills, chat: talk, results, total }, i) => {
      const parts = [...tools, ...skills].reduce((n, it) => n + it.tokens, prompt + talk + results);
      expect([total, parts]).toEqual(Array(2).fill(chat.model.sent[i].length));
      expect(total).toBeLessThanOrEqual(input);

      const { messages } = chat.model.requests[i].prompt;
      const shape = messages.map(({ role, calls = [] }) =>
        role === 'tool' ? 'r' : role === 'user' ? 'u' : `a${calls.length}`,
      );
      const unpaired = shape
        .join('')
        .replace(/a(\d+)(r*)/g, (all, calls, results) => (+calls === results.length ? '' : all));
      expect(unpaired).toMatch(/^u+$/);
      expect(messages.some(({ text }) => text.includes(RULE))).toBe(true);
    });
  },
);
