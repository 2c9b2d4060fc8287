import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { createAgents } from '../../../src/app/agents';
import { createSkills } from '../../../src/app/skills';
import { sandbox } from '../../../src/cli/sandbox';
import {
  exportAgent,
  inspectPackage,
  installPackage,
  removeAgent,
  saveAgent,
} from '../../../src/state/agents/library';
import { openDatabase } from '../../../src/storage/database';
import { memoryWorkspace } from '../../support/workspace';

vi.stubGlobal('addEventListener', () => {});

async function openTab(name = crypto.randomUUID()) {
  const database = await openDatabase(name);
  const skills = createSkills(database);
  const agents = createAgents({
    database,
    skills,
    files: { workspace: memoryWorkspace() },
    models: {},
  });
  agents.ports.sandbox = async () => sandbox;
  await Promise.all([agents.ready, skills.ready]);
  return { name, database, agents, skills };
}

test("a secret's value is stored under a secret key alone, follows a rename and goes with the agent", async () => {
  const { agents, database } = await openTab();
  const vars = [{ kind: 'literal', name: 'key', secret: true, value: 'hush-1234' }];
  const saved = await saveAgent(agents, { name: 'one', vars });
  await saveAgent(agents, { ...saved, name: 'two' }, saved);
  expect(JSON.stringify(await database.getAll('agents'))).not.toMatch(/hush|"one"/);
  expect(await database.getAllKeys('settings')).toEqual(['secret:var:two:key']);
  expect((await agents.resolve('two')).secrets).toEqual(new Set(['hush-1234']));
  await removeAgent(agents, 'two');
  expect(await database.getAllKeys('settings')).toEqual([]);
});

test("a save replaces neither another agent nor another tab's edit", async () => {
  const first = await openTab();
  const second = await openTab(first.name);
  const original = first.agents.named('coder');
  await saveAgent(first.agents, { ...original, description: 'First' }, original);
  await expect(
    saveAgent(second.agents, { ...original, description: 'Second' }, original),
  ).rejects.toThrow('another tab');
  await expect(saveAgent(second.agents, { name: 'coder' })).rejects.toThrow('already an agent');
  expect((await second.agents.resolve('coder')).definition.description).toBe('First');
  await removeAgent(second.agents, 'coder');
  expect((await first.agents.resolve('coder')).definition).toEqual(original);
});

test("an import stores nothing until it is installed, and keeps the user's skill of the same name", async () => {
  const [author, user] = [await openTab(), await openTab()];
  const skill = { name: 'tone', description: 'How to write.', files: {} };
  await author.skills.save({ ...skill, body: 'Theirs.' });
  await user.skills.save({ ...skill, body: 'Mine.' });
  await saveAgent(author.agents, { name: 'writer', skills: ['tone'] });
  const offer = await inspectPackage(
    user.agents,
    new File([await exportAgent(author.agents, 'writer')], 'w.zip'),
  );
  expect([await user.database.count('agents'), await user.database.count('skills')]).toEqual([
    0, 1,
  ]);
  await installPackage(user.agents, offer);
  expect((await user.agents.resolve('writer')).skills).toMatchObject([
    { name: 'tone-2', body: 'Theirs.' },
  ]);
  expect(user.skills.all.find(({ name }) => name === 'tone').body).toBe('Mine.');
});

test('rules that cannot be read stop an agent, rather than being dropped', async () => {
  const { agents, database } = await openTab();
  await database.put('settings', { rules: [{ action: 'forbid' }] }, 'policy');
  await expect(agents.resolve('files')).rejects.toThrow('Your rules could not be read');
});
