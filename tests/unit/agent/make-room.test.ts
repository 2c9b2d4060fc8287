import { describe, expect, test } from 'vitest';
import { filler, noAids, startLongChat } from '../../support/long-chat';
import { call, fail, scripted } from '../../support/scripted-model';

const fetching = (count) => Array.from({ length: count }, (_, id) => call('fetch_part', { id }));
const parts = (count) =>
  Array.from({ length: count }, (_, i) => `Part ${i}\n${filler(1900 + i)}`.slice(0, 2000));
const replies = (count) => Array.from({ length: count }, (_, i) => filler(380 + i));

async function chatOn(chat, count) {
  for (let i = 0; i < count; i++) await chat.send(`And item ${i}?`);
}

describe('clearing', () => {
  test('old results go in one batch, and the stub brings one back', async () => {
    const outputs = parts(5);
    const again = ({ prompt }) =>
      call('read_file', { path: /"(chat:.*)"/.exec(prompt.messages[2].text)[1] });
    const chat = await startLongChat({ outputs, steps: [...fetching(5), again, 'Done.'] });
    await chat.send('Fetch them.');
    const results = chat.model.requests[5].prompt.messages.filter(({ role }) => role === 'tool');
    expect(results.map(({ text }) => text)).toEqual([
      ...Array(4).fill(expect.stringMatching(/^\[Cleared.*read_file path="chat:\/\/\d+"\]$/)),
      outputs[4],
    ]);
    expect(chat.ofType('clear')).toHaveLength(1);
    expect(chat.results[5]).toContain(outputs[0].slice(0, 500));
  });

  test('compact.clear_tokens moves the threshold, and answers and the latest todo list stay', async () => {
    const item = filler(400).split('\n').join('|');
    const chat = await startLongChat({
      outputs: parts(2),
      agent: { tools: ['ask_user', 'todo'], compact: { clear_tokens: 500 } },
      answer: () => filler(300),
      steps: [
        call('ask_user', { question: 'Which?' }),
        call('todo', { action: 'add', item }),
        call('todo', { action: 'done', item: '1' }),
        ...fetching(2),
        'Done.',
      ],
    });
    await chat.send('Go.');
    const seen = chat.model.requests.at(-1).prompt.messages.filter(({ role }) => role === 'tool');
    expect(seen.map(({ text }) => text.startsWith('[Cleared'))).toEqual([
      false,
      true,
      false,
      true,
      false,
    ]);
    expect(seen[3].text).toBe('[Cleared. To see it again, repeat the call.]');
  });
});

describe('compaction', () => {
  test.each([
    [
      'English',
      'Prices go in pounds, with no pence.',
      (i) =>
        `Look up the order from customer ${i} and tell me what they bought, when it was sent and how much it cost them.`,
    ],
    [
      'Spanish',
      'Trátame de usted y evita las abreviaturas.',
      (i) =>
        `¿Cuánto pagó el cliente número ${i} por su último pedido, y en qué fecha salió del almacén?`,
    ],
    [
      'Japanese',
      '金額は必ず税込みで書いてください。',
      (i) =>
        `顧客${i}番の注文を調べて、何を買ったか、いつ発送したか、いくらだったかを教えてください。`,
    ],
  ])(
    'a rule in %s, given in passing in turn 7 of 60, is in the prompt at the end',
    async (_, rule, request) => {
      const steps = replies(60).flatMap((reply) => [
        call('fetch_part', { id: 0 }),
        reply.slice(0, 120),
      ]);
      const chat = await startLongChat({ outputs: parts(1), steps });
      for (let i = 1; i <= 60; i++) await chat.send(i === 7 ? `${request(i)} ${rule}` : request(i));
      const { ledger } = chat.ofType('compact').at(-1);
      expect(ledger).toContain(rule);
      const kept = Array.from({ length: 50 }, (_, i) => request(i + 1)).filter((it) =>
        ledger.includes(it),
      );
      expect(kept.length).toBeLessThan(40);
      expect(chat.lastPrompt()).toContain(ledger);
    },
  );

  test('/compact lists requests, answers, files and open todos, and asks the model nothing', async () => {
    const chat = await startLongChat({
      files: { 'a.md': filler(1500) },
      agent: { tools: ['read_file', 'write_file', 'ask_user', 'todo'] },
      answer: () => 'The blue one',
      steps: [
        call('todo', { action: 'add', item: 'Pick a colour|Order paint' }),
        call('ask_user', { question: 'Which tin?' }),
        call('todo', { action: 'done', item: 'colour' }),
        call('read_file', { path: 'a.md' }),
        call('write_file', { path: 'b.md', content: 'blue' }),
        'Blue it is.',
        'Hello.',
      ],
    });
    await chat.send('Plan the hall.  Keep it "cheap" ($&)!');
    await chat.send('/compact');
    expect(chat.reply).toMatch(/^Compacted the chat from [\d,]+ to [\d,]+ tokens/);
    await chat.send('Hi');
    expect(chat.lastPrompt()).toBe(
      [
        'Notes on the earlier chat (in full: read_file path="chat://all").',
        'The user wrote (oldest first; the rules and facts still hold):',
        '- Plan the hall.  Keep it "cheap" ($&)!',
        'The user answered:',
        '- Which tin? The blue one',
        'You replied:',
        '- To "Plan the hall. Keep it "cheap" ($&)!": Blue it is.',
        'Files read:',
        '- a.md',
        'Files changed:',
        '- created b.md',
        'Still to do:',
        '2. [ ] Order paint',
        'Hi',
      ].join('\n'),
    );
  });

  test('a long turn keeps its request and its latest step, and notes the others', async () => {
    const steps = Array.from({ length: 12 }, (_, i) =>
      call('write_file', { path: `${i}.md`, content: filler(1500) }),
    );
    const chat = await startLongChat({ steps: [...steps, 'Done.'] });
    expect(await chat.send('Write twelve chapters.')).toBe('answered');
    const { messages } = chat.model.requests.at(-1).prompt;
    expect(messages[0].text).toMatch(/Already done for the request below:\n- write_file/);
    expect(messages[1].text).toBe('Write twelve chapters.');
    expect(messages.at(-2).calls[0].args.path).toBe('11.md');
  });

  test.each([
    ['adds a summary', 'They discussed timber.', true],
    ['loses nothing if the summary fails', fail('out of memory'), false],
  ])('compact.instructions %s', async (_, summary, added) => {
    const step = ({ shape }) => (shape.kind === 'text' ? summary : filler(400));
    const chat = await startLongChat({
      agent: { compact: { trigger_tokens: 1200, instructions: 'Keep the materials.' } },
      steps: Array(20).fill(step),
    });
    await chatOn(chat, 12);
    const asked = chat.model.requests.find(({ shape }) => shape.kind === 'text');
    expect(asked.prompt.messages[0].text).toMatch(/And item 0\?[^]*Keep the materials\.$/);
    expect(chat.lastPrompt()).toContain('And item 0?');
    expect(chat.lastPrompt().includes('Summary:\nThey discussed timber.')).toBe(added);
  });

  test('what left the prompt comes back for a message that needs it, and only then', async () => {
    const chat = await startLongChat({
      outputs: [`${filler(900)}The locksmith quoted 8,412 for the vault.\n${filler(800)}`],
      steps: [...fetching(1), 'Fetched.', 'Sunny.', 'No idea.', 'Eight thousand.'],
    });
    await chat.send('Fetch it.');
    await chat.send('/compact');
    await chat.send('How is the weather?');
    await chat.send('Did a locksmith come to flat 31?');
    expect(chat.ofType('briefing')).toEqual([]);
    await chat.send('What did the locksmith quote?');
    expect(chat.lastPrompt()).toContain('The locksmith quoted 8,412');
  });

  test('what was read from a file does not come back once the file has changed', async () => {
    const chat = await startLongChat({
      files: { 'a.md': `The locksmith quoted 8,412.\n${filler(900)}` },
      steps: [
        call('read_file', { path: 'a.md' }),
        call('write_file', { path: 'a.md', content: 'Cancelled.', mode: 'overwrite' }),
        'Done.',
        'No idea.',
      ],
    });
    await chat.send('Cancel it.');
    await chat.send('/compact');
    await chat.send('What did the locksmith quote?');
    expect(chat.lastPrompt()).not.toContain('8,412');
  });

  test('compacting at every step stops the turn, and says what to change', async () => {
    const steps = Array.from({ length: 12 }, (_, i) =>
      call('write_file', { path: `${i}.md`, content: filler(2000) }),
    );
    const system_prompt = filler(8200);
    const chat = await startLongChat({ steps, agent: { system_prompt } });
    expect(await chat.send('Write.')).toBe('thrashing');
    expect(chat.reply).toMatch(/The system prompt takes [\d,]+ of the 3,379 tokens.*Shorten it/);
  });

  test('an agent that cannot fit at all names the cause', async () => {
    const chat = await startLongChat({ agent: { system_prompt: filler(20_000) } });
    expect(await chat.send('Hi')).toBe('out_of_room');
    expect(chat.reply).toContain('The system prompt takes');
  });

  test('a step with dozens of calls still fits', async () => {
    const calls = fetching(70).flatMap(({ calls }) => calls);
    const chat = await startLongChat({ outputs: parts(70), steps: [{ calls }, 'Done.'] });
    expect(await chat.send('Fetch all.')).toBe('answered');
    expect(chat.model.sent[1].length).toBeLessThanOrEqual(3379);
  });

  test('a chat from a large window goes on in a small one', async () => {
    const body = `# One\n${filler(9000)}# Two\n${filler(9000)}`;
    const chat = await startLongChat({
      window: 32768,
      skills: [{ name: 'big', description: 'Big.', body, files: {} }],
      outputs: [filler(16_000)],
      steps: [...fetching(1), filler(3000)],
    });
    await chat.send('/big Sign everything as Mo.');
    const small = await scripted('Still here.');
    chat.session.model = small;
    expect(await chat.send('Go on.')).toBe('answered');
    expect(small.sent[0].length).toBeLessThanOrEqual(3379);
    const prompt = await small.render(small.requests[0].prompt);
    expect(prompt).toContain('Sign everything as Mo.');
    expect(prompt).toContain('Its sections: one, two');
  });
});

describe('a paste larger than the window', () => {
  const paste = `Who signed this?\n${filler(40_000)}Signed, Imre. Answer in one word.`;
  const readOn = ({ prompt }) => {
    const [, path, offset] = /More: read_file path="(.*)" offset=(\d+)/.exec(
      prompt.messages.at(-1).text,
    );
    return call('read_file', { path, offset: Number(offset) });
  };

  test.each([
    ['becomes a file', {}, ['pasted/message-1.txt']],
    ['stays in the chat in a read-only turn', { readOnly: true }, []],
  ])('%s, and is paged', async (_, options, paths) => {
    const chat = await startLongChat({ steps: [readOn, 'Imre'], agent: { aids: noAids } });
    expect(await chat.send(paste, options)).toBe('answered');
    expect(await chat.paths()).toEqual(paths);
    expect(paths[0] ? await chat.readText(paths[0]) : chat.entries[0].text).toBe(paste);
    const [head, tail] = chat.model.requests[0].prompt.messages[0].text.split(/\[Cut.*\]\n/);
    expect(tail).toContain('Answer in one word.');
    expect(paste.startsWith(head + chat.results[0].split('\n')[1])).toBe(true);
  });
});
