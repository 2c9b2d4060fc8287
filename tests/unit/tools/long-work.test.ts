import { describe, expect, test } from 'vitest';
import { resumeTurn } from '../../../src/agent/turn';
import { measure } from '../../../src/context/meter';
import { memoryLog } from '../../../src/core/entry';
import { todosOf } from '../../../src/core/todo';
import { longWorkAgent } from '../../../src/design/bundled/long-work';
import { startChat } from '../../support/chat';
import { filler, startLongChat } from '../../support/long-chat';
import { call, fail, hang } from '../../support/scripted-model';

const lastText = ({ prompt }) => prompt.messages.at(-1).text;

/** The chat as a reload at this moment would find it. */
async function reloaded(entries, options) {
  const chat = await startLongChat(options);
  chat.session.log = memoryLog();
  for (const entry of entries) await chat.session.log.append(entry);
  await resumeTurn(chat.session, new AbortController().signal);
  return chat.session.log.entries.filter(({ type }) => type === 'result');
}

test('the agent for long work keeps its fixed cost within 506 tokens', async () => {
  const { session } = await startChat({ agent: { ...longWorkAgent } });
  expect((await measure([], session.agent, session.model)).meter.fixed).toBeLessThanOrEqual(506);
});

test('ask_user offers options, and asks again after a reload', async () => {
  const agent = { tools: ['ask_user'] };
  let saved;
  const chat = await startLongChat({
    agent,
    steps: [call('ask_user', { question: 'Which?', options: 'tea | coffee' }), 'Tell me later.'],
    answer: () => void (saved = [...chat.entries]),
  });
  await chat.send('A drink.');
  expect(chat.results[0]).toContain('nobody answered');
  const results = await reloaded(saved, {
    agent,
    steps: ['Coming.'],
    answer: ({ options }) => options[1],
  });
  expect(results).toMatchObject([{ content: 'The user answered: coffee' }]);
});

test('todo takes numbers or words, and a mistake leaves the list as it was', async () => {
  const steps = [
    ['add', '- Wash car\n- Wash dog|1.5 kg of rice'],
    ['done', 'wash'],
    ['done', 'dog'],
    ['remove', '1'],
  ].map(([action, item]) => call('todo', { action, item }));
  const chat = await startLongChat({ agent: { tools: ['todo'] }, steps: [...steps, 'Done.'] });
  await chat.send('Plan.');
  expect(chat.results[1]).toBe(
    'Error: "wash" does not name one item. Give its number, from 1 to 3.',
  );
  expect(todosOf(chat.entries)).toEqual([
    { text: 'Wash dog', done: true },
    { text: '1.5 kg of rice', done: false },
  ]);
});

describe('delegate', () => {
  const delegating = (tools, more = {}) =>
    startLongChat({
      files: { 'a.md': 'The code is 77.' },
      agent: { tools, standby_tools: [], ...more },
      steps: [
        call('delegate', { task: 'Write the code to b.md' }),
        call('write_file', { path: 'b.md', content: '77' }),
        ...Array(5).fill(({ shape }) => (shape.kind === 'choice' ? ' look' : 'Finished.')),
      ],
    });

  test('runs in a fresh context, and only its answer comes back', async () => {
    const chat = await delegating(['delegate', 'write_file']);
    await chat.send('My secret plan.');
    expect(JSON.stringify(chat.model.requests[1].prompt)).not.toContain('secret plan');
    expect(chat.ofType('result')).toMatchObject([
      { content: 'Finished.', changes: [{ path: 'b.md' }] },
    ]);
    expect(await chat.readText('b.md')).toBe('77');
  });

  test.each([
    ['lacks the tool', ['delegate', 'read_file'], {}, {}],
    [
      'has a rule against it',
      ['delegate', 'read_file', 'write_file'],
      { rules: [{ tool: 'write_file', action: 'deny' }] },
      {},
    ],
    ['is read-only', ['delegate', 'read_file', 'write_file'], {}, { readOnly: true }],
  ])('cannot write if its caller %s', async (_, tools, more, options) => {
    const chat = await delegating(tools, more);
    await chat.send('Go.', options);
    expect(chat.ofType('result')[0].details.entries.some(({ type }) => type === 'result')).toBe(
      true,
    );
    expect(await chat.paths()).toEqual(['a.md']);
  });

  test('shows no file to the helper of an agent that cannot read files', async () => {
    const chat = await delegating(['delegate']);
    await chat.send('Go.');
    expect(JSON.stringify(chat.model.requests[1].prompt)).not.toContain('a.md');
  });

  test('is not run again after a crash, if it may have changed files', async () => {
    const chat = await delegating(['delegate', 'write_file']);
    await chat.send('Go.');
    const crash = chat.entries.findIndex(({ type }) => type === 'result');
    const agent = { tools: ['delegate', 'write_file'] };
    const results = await reloaded(chat.entries.slice(0, crash), { agent, steps: ['Unsure.'] });
    expect(results).toMatchObject([{ status: 'unknown' }]);
  });
});

describe('/summarize', () => {
  test('reads all of a document many times the window, in rounds that each fit', async () => {
    const text = filler(230_000);
    const chat = await startLongChat({
      files: { 'my report.txt': text },
      steps: Array(50).fill((request) =>
        /covers every part/.test(lastText(request))
          ? 'The gist.'
          : filler(450).replaceAll('The', 'A'),
      ),
    });
    const progress = [];
    chat.session.onActivity = ({ type, label }) => type === 'progress' && progress.push(label);
    await chat.send('/summarize my report.txt the kettles');
    expect(chat.reply).toBe('The gist.');
    const asked = chat.model.requests.map(lastText);
    const read = asked
      .filter((it) => it.startsWith('The'))
      .map((it) => it.slice(0, it.lastIndexOf('\n\n')));
    expect(read.join('')).toBe(text);
    expect(asked.every((it) => it.endsWith('Focus on: the kettles'))).toBe(true);
    expect(Math.max(...chat.model.sent.map(({ length }) => length))).toBeLessThan(3379);
    expect([...new Set(progress)]).toEqual([
      'Reading my report.txt',
      'Merging the notes',
      'Writing the summary',
    ]);
  });

  test('hands in its notes if the model fails, and names a missing file', async () => {
    const chat = await startLongChat({
      files: { 'a.txt': filler(30_000) },
      steps: ['First.', fail('lost')],
    });
    await chat.send('/summarize a.txt');
    expect(chat.reply).toMatch(/^The model failed \(lost\) after \d+% of a.txt[^]*- First\.$/);
    expect(await chat.send('/summarize b.txt')).toBe('gave_up');
    expect(chat.reply).toContain('b.txt does not exist');
  });
});

describe('/each', () => {
  const bills = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, i) => [`bills/${100 + i}.txt`, `Total: ${i + 1}`]),
    );
  const total = (request) => /Total: (.*)/.exec(lastText(request))[1];

  test('asks each of 100 files alone, saves the table, and the chat goes on', async () => {
    const chat = await startLongChat({
      files: bills(100),
      steps: [...Array(100).fill(total), 'Welcome.'],
    });
    await chat.send('/each bills What is the total? > totals.csv');
    const rows = Object.keys(bills(100)).map((path, i) => `${path},${i + 1}\n`);
    expect(await chat.readText('totals.csv')).toBe(`file,What is the total?\n${rows.join('')}`);
    expect(chat.reply).toContain('| bills/199.txt | 100 |');
    expect(Math.max(...chat.model.sent.map(({ length }) => length))).toBeLessThan(300);
    expect(await chat.send('Thanks.')).toBe('answered');
  });

  test('marks an unreadable file and an invented figure, and keeps text from becoming a formula', async () => {
    const files = {
      ...bills(2),
      'bills/102.txt': 'Total: =A|B',
      'bills/scan.png': Uint8Array.of(137, 0, 0),
    };
    const chat = await startLongChat({ files, steps: [total, '999', total] });
    await chat.send('/each bills/* Total? > t.csv');
    expect(chat.reply).toContain('Check bills/101.txt:');
    expect(chat.reply).toContain('| =A\\|B |');
    expect(chat.reply).toMatch(/scan\.png \| \(failed: /);
    expect(await chat.readText('t.csv')).toContain(",'=A|B");
    await chat.send('/each bills Total? > t.csv');
    expect(chat.reply).toContain('t.csv exists');
  });

  test('Stop keeps the rows so far', async () => {
    const stop = new AbortController();
    const stopping = () => (setTimeout(() => stop.abort()), hang());
    const chat = await startLongChat({ files: bills(9), steps: [total, total, stopping] });
    expect(await chat.send('/each bills Total? > t.csv', { signal: stop.signal })).toBe('stopped');
    expect(chat.reply).toMatch(/^Stopped after 2 of 9 files[^]*101\.txt \| 2 \|$/);
    expect(await chat.paths()).not.toContain('t.csv');
  });

  test('gives up when the model keeps failing', async () => {
    const chat = await startLongChat({ files: bills(9), steps: Array(9).fill(fail('lost')) });
    await chat.send('/each bills Total?');
    expect(chat.reply).toMatch(/^Gave up after 3 of 9 files/);
  });

  test('with an agent, does a task for each file', async () => {
    const copy = (request) =>
      call('copy_file', { path: /file (\S+) only/.exec(lastText(request))[1], to: 'done/' });
    const chat = await startLongChat({
      files: bills(2),
      agent: { tools: ['for_each', 'copy_file'] },
      steps: [
        call('for_each', { pattern: 'bills', task: 'Copy it', agent: 'files' }),
        copy,
        'Copied.',
        copy,
        'Copied.',
        'Done.',
      ],
    });
    await chat.send('Go.');
    expect(await chat.paths()).toEqual([...Object.keys(bills(2)), 'done/100.txt', 'done/101.txt']);
  });
});
