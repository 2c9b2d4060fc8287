import { z } from 'zod';
import { defineTool } from '../../src/core/tool';
import { startChat } from './chat';
import { scripted } from './scripted-model';

/** Gives back the text at an index of `outputs`, so that a test decides what each result holds. */
const outputTool = (outputs) =>
  defineTool({
    name: 'fetch_part',
    description: 'Fetch a part.',
    parameters: z.object({ id: z.int() }),
    effect: { kind: 'read' },
    run: ({ id }) => ({ content: outputs[id] }),
  });

/** No aid asks the model anything or sends a reply back, so a script has one step for each reply. */
export const noAids = {
  briefing: false,
  checks: false,
  recovery: false,
  decisions: false,
  grounding: false,
};

/** A chat with `fetch_part`, whose script is `steps`. */
export async function startLongChat({
  steps = [],
  outputs = [],
  window = 4096,
  agent = {},
  skills,
  ...rest
}) {
  const model = await scripted.with({ window })(...steps);
  const chat = await startChat({
    model,
    tools: [outputTool(outputs)],
    agent: { tools: ['read_file', 'write_file'], aids: noAids, limits: { steps: 250 }, ...agent },
    ...rest,
  });
  if (skills) chat.session.agent.skills = skills;
  return Object.assign(chat, {
    model,
    ofType: (type) => chat.entries.filter((entry) => entry.type === type),
    lastPrompt: () =>
      model.requests
        .at(-1)
        .prompt.messages.map(({ text }) => text)
        .join('\n'),
  });
}

/** A seeded source of numbers from 0 to 1. */
export function seeded(seed) {
  let state = seed * 2654435761;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const WORDS =
  'harbour lantern gravel orchard timber copper meadow window ladder barrel saddle kettle ribbon pebble canvas anchor marble thread candle bridge'.split(
    ' ',
  );

/** About `length` characters of one kind of text. */
export function filler(length, kind = 'prose', random = seeded(length)) {
  const below = (n) => Math.floor(random() * n);
  const words = () => Array.from({ length: 9 }, () => WORDS[below(WORDS.length)]).join(' ');
  const line = {
    prose: () => `The ${words()}.\n`,
    digits: () => `${below(1e6)},${below(1e4)}.${below(100)},${below(1e8)}\n`,
    cjk: () =>
      `${String.fromCodePoint(...Array.from({ length: 18 }, () => 0x4e00 + below(3000)))}。`,
    emoji: () => String.fromCodePoint(0x1f600 + below(60), 0x20000 + below(500)),
  }[kind];
  let text = '';
  while (text.length < length) text += line();
  return text;
}
