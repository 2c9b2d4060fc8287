import { describe, expect, test } from 'vitest';
import { estimator } from '../../../src/model/estimator';
import { loadAgent } from '../../../src/cli/agent';
import { bundledAgents } from '../../../src/design/bundled/agents';
import { checkDefinition, checkPolicy } from '../../../src/design/check';
import { costOf } from '../../../src/design/cost';
import { fromJson } from '../../../src/design/json-source';
import { lintAgent } from '../../../src/design/lint';
import { safetyTable } from '../../../src/design/safety';
import { chatWith, checkers, onPath, scriptTool } from '../../support/design';
import { dialects, scripted } from '../../support/scripted-model';
import { memoryWorkspace } from '../../support/workspace';

const check = (text) => fromJson(text, (value) => checkDefinition(value, checkers));

describe.each(bundledAgents)('$name', (definition) => {
  test('is sound, and the linter has nothing to say', async () => {
    expect(await check(JSON.stringify(definition))).toEqual(definition);
    const agent = await loadAgent(definition.name, memoryWorkspace());
    expect(agent.notices).toEqual([]);
    expect(lintAgent(agent, await costOf(agent, await scripted()))).toEqual([]);
  });

  test('takes at most 15% of the budget, at every window and in every dialect', async () => {
    const agent = await loadAgent(definition.name, memoryWorkspace());
    for (const { name: family } of dialects) {
      const model = await scripted.with({ family })();
      for (const window of [4096, 8192, 16384, 32768]) {
        const { fixed, budget } = await costOf(agent, { ...model, window });
        expect.soft(fixed, `${family} at ${window}`).toBeLessThanOrEqual(budget.input * 0.15);
      }
    }
  });

  test("is estimated within a tenth of the tokenizer's count", async () => {
    const agent = await loadAgent(definition.name, memoryWorkspace());
    const model = { ...(await scripted()), window: 32768 };
    const estimate = await costOf(agent, { ...model, ...estimator });
    expect(Math.abs(estimate.fixed / (await costOf(agent, model)).fixed - 1)).toBeLessThan(0.1);
  });
});

const fork = { kind: 'fork', base: 'grep', name: 'find_text' };
const when = (arg, op, value) => [{ arg, op, value }];

test.each([
  [{ tools: ['read_fiel'] }, 'tools[0]: There is no tool read_fiel. Did you mean read_file?'],
  [{ tools: ['grep', 'grep'] }, 'tools[1]: grep is selected twice'],
  [{ tools: [7] }, 'tools[0]: This is the wrong kind'],
  [{ tools: [{ ...fork, name: 'read_file' }] }, 'tools[0].name: read_file is a built-in'],
  [
    { tools: [{ ...fork, base: 'write_file', parameters: { mode: { value: 'add' } } }] },
    'tools[0].parameters.mode.value: Invalid option',
  ],
  [{ tools: [{ ...fork, name: undefined }] }, 'tools[0].name: This is missing'],
  [
    { tools: [{ ...fork, parameters: { path: { name: 'pattern' } } }] },
    'parameters.path.name: pattern already',
  ],
  [
    { tools: [{ ...fork, example: { path: 'a' } }] },
    'tools[0].example: find_text: pattern is missing',
  ],
  [{ tools: [scriptTool('s', 'let a;\nlet b = ;')] }, 'tools[0].script: Line 2'],
  [
    { tools: [scriptTool('s', '', { parameters: { p: { type: 'array' } } })] },
    'parameters.p.type: Parameters are flat',
  ],
  [{ tools: [scriptTool('s', '', { vars: ['key'] })] }, 'tools[0].vars: There is no var key'],
  [{ tools: [scriptTool('s', '', { folder: '../up' })] }, 'tools[0].folder: ../up is outside'],
  [
    { rules: [{ action: 'deny', tool: 'rm' }] },
    'rules[0].tool: There is no tool rm. Did you mean delete_file?',
  ],
  [
    { rules: [{ action: 'deny', tool: 'grep', when: when('q', 'glob', '*') }] },
    'when[0].arg: grep has no parameter q',
  ],
  [
    { rules: [{ action: 'deny', when: when('q', 'regex', '(?=x)') }] },
    'when[0].value: The pattern is not valid',
  ],
  [
    { rules: [{ action: 'deny', when: when('n', '>', '5') }] },
    'rules[0].when[0].value: Expected number',
  ],
  [{ hooks: [{ on: 'start', script: '' }] }, 'hooks[0].on: Expected one of'],
  [{ limits: { exit_tool: 'grep' } }, 'limits.exit_tool: grep is not a selected tool'],
  [{ rule: [] }, 'rule: There is no such field'],
])('%j is refused', async (fields, message) => {
  await expect(check(JSON.stringify({ name: 'a', ...fields }))).rejects.toThrow(message);
});

test.each([
  ['{\n"name": "a",\n"tools": [\n"grep",\n"nope"]}', 'Line 5: tools[1]'],
  ['{\n"name": "a"\n"tools": []}', 'Line 3: Expected a comma'],
  ['{\r\n"name": "a",\r\n}', 'Line 3: Expected a name'],
  ['{"name": "a", "rules": [],\n"rules": []}', 'Line 2: rules: This field is given twice'],
  ['{"name":\n"a\nb"}', 'Line 2: This text must close'],
  ['['.repeat(1e5), 'nested too deeply'],
])('a fault in the JSON names its line (%#)', async (text, message) => {
  await expect(check(text)).rejects.toThrow(message);
});

test("the user's rules may name another agent's tool, but not an alias", async () => {
  const deny = (tool) => checkPolicy({ rules: [{ action: 'deny', tool }] }, checkers.builtIns);
  expect((await deny('issue_refund')).rules).toHaveLength(1);
  await expect(deny('rm')).rejects.toThrow('Did you mean delete_file?');
});

test('the linter applies each check', async () => {
  const text = { type: 'string' };
  const fields = Object.fromEntries([...'abcde'].map((name) => [name, text]));
  const parameters = { ...fields, data: text, hue: { ...text, enum: [...'123456789'] } };
  const schema = { properties: { rows: { type: 'array' }, id: { type: ['string', 'number'] } } };
  const agent = {
    system_prompt: 'Be thorough and careful in all things. '.repeat(80),
    tools: [
      'grep',
      fork,
      scriptTool('big', '', {
        parameters,
        effect: 'irreversible',
        description: 'Long words. '.repeat(80),
      }),
      { kind: 'mcp', name: 'mcp_rows', server: 's', tool: 'rows', description: '', schema },
    ],
    rules: [
      { action: 'allow', tool: 'grep' },
      { action: 'deny', tool: 'grep', when: when('pattern', 'glob', 'x') },
    ],
    vars: [{ kind: 'clock', name: 'now' }],
    max_output_bytes: 60_000,
  };
  const { session } = await chatWith(agent, {
    policy: { mcp_servers: [{ name: 's', url: 'http://127.0.0.1/' }] },
  });
  const advice = lintAgent(session.agent, await costOf(session.agent, session.model));
  const checksOf = (name) => advice.filter(({ tool }) => tool === name).map(({ check }) => check);
  expect(checksOf(undefined)).toEqual(['fixed-cost', 'output', 'vars', 'shadowed']);
  expect(checksOf('find_text')).toEqual(['duplicate']);
  expect(checksOf('big')).toEqual([
    'example',
    'required',
    'parameters',
    'choices',
    'names',
    'cost',
    'gate',
  ]);
  expect(checksOf('mcp_rows')).toEqual(['description', 'example', 'nested', 'mixed']);
});

test.each([
  [{}, {}, true],
  [{ permission: 'ask' }, {}, false],
  [{ permission: 'ask' }, { rules: [{ action: 'allow' }] }, true],
  [{}, { rules: [onPath('deny', 'private')] }, true],
  [{}, { rules: [{ action: 'ask', effect: 'write' }] }, false],
  [{}, { hooks: [{ on: 'before_tool', script: '' }] }, false],
])('an irreversible tool with %j under %j is flagged: %s', async (fields, agent, ungated) => {
  const tools = [scriptTool('send', '', { effect: 'irreversible', ...fields })];
  const { session } = await chatWith({ tools, ...agent });
  expect(safetyTable(session.agent)).toMatchObject([{ writes: true, reversible: false, ungated }]);
});
