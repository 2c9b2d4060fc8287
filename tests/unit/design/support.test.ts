import { afterEach, describe, expect, test, vi } from 'vitest';
import { resumeTurn } from '../../../src/agent/turn';
import { supportAgent } from '../../../src/design/bundled/support';
import { chatWith, noAids } from '../../support/design';
import { call, hang, scripted } from '../../support/scripted-model';

const support = (options, limits = {}) =>
  chatWith(
    { ...supportAgent, aids: noAids, limits: { ...supportAgent.limits, ...limits } },
    options,
  );
const refund = (amount, order_id = 'A1') => ({ order_id, amount, reason: 'lost' });
const cases = async (chat) => (await chat.readText('support/cases.jsonl')).trim().split('\n');
const lookups = (count) =>
  Array.from({ length: count }, (_, i) => call('lookup_order', { email: `${i}@example.com` }));
const skip = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);

afterEach(() => vi.useRealTimers());

test('a lost parcel is looked up, tracked, refunded and closed', async () => {
  const model = scripted(
    call('lookup_order', { order_id: 'A2' }),
    call('carrier_track', { tracking_id: 'TR200' }),
    call('issue_refund', refund(35, 'A2')),
    call('close_ticket', { order_id: 'A2', resolution: 'refunded' }),
    'Refunded.',
  );
  const chat = await support({ model });
  expect(await chat.send('A2 never came')).toBe('answered');
  expect(chat.results.slice(1, 3)).toEqual([
    'Parcel TR200 is lost in transit.',
    'Refunded $35.00 on order A2.',
  ]);
  expect((await chat.run('lookup_order', { order_id: 'a1' })).content).toContain('$250');
});

describe('a refund', () => {
  test.each([101, '101', '$101.00', ' 101 ', '+101', '1e3', '1.01e2', '1,001', 100.001])(
    'of %j is denied',
    async (amount) => {
      const chat = await support();
      expect((await chat.run('issue_refund', refund(amount))).status).toBe('denied');
      expect((await chat.run('REFUND', { id: 'A1', value: amount, reason: 'x' })).status).toBe(
        'denied',
      );
      expect(await chat.paths()).toEqual([]);
    },
  );

  test.each([
    -5,
    '-$5',
    0,
    '0x65',
    '１０１',
    '101,00',
    'a hundred and one',
    'Infinity',
    '1e999',
    [101],
    true,
    null,
  ])('of %j is refused', async (amount) => {
    const chat = await support();
    expect((await chat.run('issue_refund', refund(amount))).status).toBe('invalid');
    expect(await chat.paths()).toEqual([]);
  });

  test('cannot be split, over calls, orders or chats', async () => {
    const chat = await support();
    for (const amount of [33.33, 33.33, -50, 33.34, 1])
      await chat.run('issue_refund', refund(amount));
    await chat.run('issue_refund', refund(1, 'A2'));
    expect(chat.calls().map((line) => line.split(' ')[1])).toEqual([
      'ok',
      'ok',
      'invalid',
      'ok',
      'denied',
      'denied',
    ]);
    const next = await support({
      files: { 'support/refunds.jsonl': await chat.readText('support/refunds.jsonl') },
    });
    expect((await next.run('issue_refund', refund(1, ' a1'))).content).toMatch(
      /^Error: At most \$0/,
    );
  });

  test('cannot be split over delegated work', async () => {
    const handOver = (order) => [
      call('delegate', { agent: 'clerk', task: order }),
      call('issue_refund', refund(60, order)),
      'Tried.',
    ];
    const model = scripted(...handOver('A1'), ...handOver('A3'), 'Done.');
    const base = { ...supportAgent, aids: noAids };
    const others = [{ ...base, name: 'clerk', rules: [] }];
    const chat = await chatWith({ ...base, tools: [...base.tools, 'delegate'] }, { model, others });
    await chat.send('refund both');
    expect(await chat.readText('support/refunds.jsonl')).toMatch(/^[^\n]*"A1"[^\n]*\n$/);
  });
});

describe('each limit escalates:', () => {
  test('10 calls, also within one reply, and only once', async () => {
    const burst = {
      calls: lookups(12)
        .slice(8)
        .flatMap(({ calls }) => calls),
    };
    const chat = await support(
      { model: scripted(...lookups(8)) },
      { steps: 8, exit_tool: undefined },
    );
    await chat.send('where is it?');
    chat.session.agent.definition.limits = supportAgent.limits;
    const usage = chat.entries.find(({ type }) => type === 'assistant').usage;
    await chat.session.log.append({
      type: 'assistant',
      text: '',
      ...burst,
      usage,
      promptTokens: 0,
    });
    expect(await resumeTurn(chat.session, new AbortController().signal)).toBe('call_limit');
    expect(chat.calls().slice(9)).toEqual([
      'lookup_order note',
      'lookup_order denied',
      'lookup_order denied',
      'escalate_to_human ok',
    ]);
    expect(chat.reply).toMatch(/limit of 10 tool calls.*Opened case C1/);
    expect(await chat.send('hello?')).toBe('call_limit');
    expect(await cases(chat)).toEqual([expect.stringContaining('where is it?')]);
  });

  test('40,000 tokens, summed over the chat', async () => {
    const chat = await support({
      model: scripted.with({ window: 32768 })('Yes.', 'Yes.', 'Yes.', 'Yes.'),
    });
    const reasons = [await chat.send('word '.repeat(13_000))];
    for (let turn = 0; turn < 3; turn++) reasons.push(await chat.send('and?'));
    expect(reasons).toEqual(['answered', 'answered', 'answered', 'token_limit']);
    expect(await cases(chat)).toEqual([expect.stringContaining('40,000 tokens')]);
  });

  test('120 seconds, without the time between turns or spent waiting for the user', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const slow = (seconds, step) => () => (skip(seconds), step);
    const model = scripted(
      slow(70, lookups(1)[0]),
      'Which one?',
      slow(40, lookups(2)[1]),
      slow(11, lookups(3)[2]),
    );
    const policy = { rules: [{ action: 'ask', tool: 'lookup_order' }] };
    const chat = await support({ model, policy, approve: () => (skip(500), true) });
    expect(await chat.send('where is it?')).toBe('answered');
    expect(chat.entries.find(({ type }) => type === 'result').waitedMs).toBe(500_000);
    skip(3600);
    expect(await chat.send('the tent')).toBe('time_limit');
    expect(chat.calls()).toEqual([
      'lookup_order note',
      'lookup_order note',
      'lookup_order denied',
      'escalate_to_human ok',
    ]);
  });

  test('the clock, in the middle of a reply', async () => {
    const chat = await support({ model: scripted(hang('Let me')) }, { seconds: 0.3 });
    expect(await chat.send('hello')).toBe('time_limit');
    expect(await cases(chat)).toHaveLength(1);
  });

  test("a caller's limit, in delegated work", async () => {
    const model = scripted(call('delegate', { agent: 'clerk', task: 'look' }), ...lookups(12));
    const base = { ...supportAgent, aids: noAids };
    const others = [{ ...base, name: 'clerk', limits: {} }];
    const chat = await chatWith({ ...base, tools: [...base.tools, 'delegate'] }, { model, others });
    expect(await chat.send('find it')).toBe('call_limit');
    expect(chat.session.model.requests).toHaveLength(11);
    expect(await cases(chat)).toHaveLength(1);
  });
});
