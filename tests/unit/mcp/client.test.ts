import { afterAll, expect, test } from 'vitest';
import { disconnectAll, listMcpTools } from '../../../src/mcp/client';
import { chatWith } from '../../support/design';
import { startMcpServer } from '../../support/design-servers';

const key = 'kitchen-key-123';
const remote = await startMcpServer({ key });
const server = { name: 'kitchen', url: remote.url, enabled: true };
const options = { policy: { mcp_servers: [server] }, secrets: { kitchen: key, pin: '73914826' } };
const [convert, addNote] = await listMcpTools({ ...server, key });
afterAll(async () => (await disconnectAll(), remote.close()));

test('a reading tool runs, is validated here, and passes on its errors', async () => {
  const chat = await chatWith({ tools: [convert] }, options);
  for (const cups of ['2', -1, 101]) await chat.run('mcp_convert', { cups });
  expect(chat.results).toEqual([
    '480 ml',
    expect.stringMatching(/^Error: mcp_convert: cups/),
    'Error: Too many cups.',
  ]);
  expect(chat.approvals).toEqual([]);
});

test('any other tool asks first, and can be handed a secret that the model never sees', async () => {
  const answers = [false, true];
  const agent = {
    tools: [{ ...addNote, var_arguments: { pin: 'pin' } }],
    vars: [{ kind: 'literal', name: 'pin', secret: true }],
  };
  const chat = await chatWith(agent, { ...options, approve: () => answers.shift() });
  await chat.run('mcp_add_note', { text: 'no' });
  await chat.run('mcp_add_note', { text: 'milk' });
  expect(remote.notes).toEqual([{ text: 'milk', pin: '73914826' }]);
  expect(chat.results[1]).toBe('Added {"text":"milk","pin":"[secret]"}');
  expect(Object.keys(chat.session.agent.tools[0].schema.properties)).toEqual(['text']);
});

test('a server that is off is never contacted, and a wrong key is named as the cause', async () => {
  const before = remote.requests.length;
  const chat = await chatWith(
    { tools: [convert] },
    { policy: { mcp_servers: [{ ...server, enabled: false }] } },
  );
  expect((await chat.run('mcp_convert', { cups: 1 })).status).toBe('invalid');
  expect(remote.requests).toHaveLength(before);
  await expect(listMcpTools({ ...server, key: 'wrong' })).rejects.toThrow('Check its key');
});
