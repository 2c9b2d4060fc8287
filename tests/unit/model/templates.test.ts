import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Template } from '@huggingface/jinja';
import { Tokenizer } from '@huggingface/tokenizers';
import { describe, expect, test } from 'vitest';
import { loadAgent } from '../../../src/cli/agent';
import { project } from '../../../src/context/project';
import { recognise } from '../../../src/model/dialects/recognise';
import { asFunction } from '../../../src/model/dialects/signatures';
import { ask, chat, step, tools } from '../../support/model-requests';
import { dialects, QWEN3_TOKENIZER, qwen3Vocabulary, scripted } from '../../support/scripted-model';
import { memoryWorkspace } from '../../support/workspace';

const { THIMBLE_TEMPLATES: folder, THIMBLE_MIRROR: mirror } = process.env;

const TEMPLATES = {
  qwen3: 'Qwen-Qwen3-0.6B.jinja',
  'qwen3.5': 'Qwen3.5-4B.jinja',
  'qwen2.5': 'Qwen-Qwen2.5-7B-Instruct.jinja',
  'llama3.2': 'meta-llama-Llama-3.2-3B-Instruct.jinja',
};
const templateOf = (family) => readFileSync(join(folder, TEMPLATES[family]), 'utf8');
const inConfig = (path) => JSON.parse(readFileSync(path, 'utf8')).chat_template;
const NO_THOUGHTS = '<think>\n\n</think>\n\n';

const args = { path: 'ü.md', old_string: 'say "hi"\n$&', new_string: 'x' };
const prompt = {
  ...chat(
    'Hello',
    { role: 'assistant', text: 'Hi.', calls: [] },
    'Fix ü.md',
    {
      role: 'assistant',
      text: '',
      calls: [{ name: 'read_file', args: { path: 'ü.md', offset: 2 } }],
    },
    { role: 'tool', name: 'read_file', text: 'say "hi"\n$&' },
    { role: 'assistant', text: '', calls: [{ name: 'edit_file', args }] },
    { role: 'tool', name: 'edit_file', text: 'Edited.' },
  ),
  fixedLimit: 4000,
};

const throughTemplate = (template, { system, tools, messages }) =>
  new Template(template).render({
    messages: [
      { role: 'system', content: system },
      ...messages.map(({ role, text, calls }) => ({
        role,
        content: text,
        ...(calls?.length && {
          tool_calls: calls.map(({ name, args }) => ({ function: { name, arguments: args } })),
        }),
      })),
    ],
    ...(tools.length && { tools: tools.map(asFunction) }),
    add_generation_prompt: true,
    enable_thinking: false,
    bos_token: '<|begin_of_text|>',
    tools_in_user_message: false,
    date_string: new Date().toUTCString().slice(5, 16),
  });

describe.runIf(folder).each(Object.keys(TEMPLATES))('%s (needs THIMBLE_TEMPLATES)', (family) => {
  const plain = { ...prompt, tools: [], messages: prompt.messages.slice(0, 3) };

  test.each([prompt, plain])('writes a chat as the family’s template does', async (prompt) => {
    const model = await scripted.with({ family })();
    // Templates drop or keep an empty think block by a reply's place, which would spoil the cache.
    const expected = throughTemplate(templateOf(family), prompt).replaceAll(NO_THOUGHTS, '');
    expect(await model.render(prompt)).toBe(expected);
  });

  test('the grammar accepts, and the parser reads, the call that the template writes', async () => {
    const dialect = dialects.find(({ name }) => name === family);
    const text = throughTemplate(templateOf(family), prompt).replaceAll(NO_THOUGHTS, '');
    const raw = text
      .split(/assistant(?:<\|end_header_id\|>\n)?\n/)
      .at(-2)
      .split(dialect.stops[0])[0];
    const model = await scripted.with({ family, grammar: true })(raw);
    expect((await ask(model, { shape: step(tools) })).calls).toEqual([{ name: 'edit_file', args }]);
  });

  test('a server with this template is recognised', () => {
    const marks = new Map(
      dialects.find(({ name }) => name === family).marks.map((name) => [name, 0]),
    );
    expect(recognise(marks, templateOf(family)).name).toBe(family);
  });
});

test.runIf(mirror)(
  'SmolLM2 frames a chat as its template does (needs THIMBLE_MIRROR)',
  async () => {
    const files = 'huggingface.co/mlc-ai/SmolLM2-135M-Instruct-q0f32-MLC/resolve/main';
    const template = inConfig(join(mirror, files, 'tokenizer_config.json'));
    const plain = { ...prompt, tools: [], messages: prompt.messages.slice(0, 3) };
    const model = await scripted.with({ family: 'smollm2' })();
    expect(await model.render(plain)).toBe(throughTemplate(template, plain));
  },
);

test('Qwen3 is sent the tokens that its own template and tokenizer give', async () => {
  const template = inConfig(QWEN3_TOKENIZER.replace('.json', '_config.json'));
  const real = new Tokenizer(JSON.parse(readFileSync(QWEN3_TOKENIZER, 'utf8')), {});
  const model = await scripted('Done.');
  const { verbatim } = await ask(model, { prompt });
  const sent = [...model.sent[0], ...verbatim.tokens];
  expect(sent).toEqual(real.encode(`${throughTemplate(template, prompt)}Done.`).ids);
  expect(await qwen3Vocabulary().decode(sent)).toContain('$&');
});

test.each(dialects)('the default agent costs at most 506 tokens in $name', async ({ name }) => {
  const model = await scripted.with({ family: name })();
  const agent = await loadAgent('files', await memoryWorkspace({}));
  const cost = await model.measure(project([], agent, model).prompt);
  expect(cost.tools.length).toBeGreaterThan(8);
  expect(cost.total).toBeLessThanOrEqual(506);
});

test('tools are declared as fully as the fixed cost allows', async () => {
  const model = await scripted();
  const shown = tools.map((tool) => ({ ...tool, example: { path: 'sample.md' } }));
  const forms = new Set();
  for (let fixedLimit = 300; fixedLimit > 100; fixedLimit -= 5) {
    const text = await model.render({ ...chat(), tools: shown, fixedLimit });
    forms.add(`${text.includes('"parameters"') ? 'own' : 'compact'} ${text.includes('sample.md')}`);
  }
  expect([...forms]).toEqual(['own true', 'own false', 'compact true', 'compact false']);
});
