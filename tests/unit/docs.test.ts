import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parseToolCommand } from '../../src/agent/calls/by-hand';
import { agentSchema } from '../../src/core/agent';
import { bundledAgents } from '../../src/design/bundled/agents';
import { checkDefinition, checkPolicy } from '../../src/design/check';
import { readSuite } from '../../src/lab/tasks/read-suite';
import { parseSkill } from '../../src/skills/parse';
import { chatWith, checkers, scriptTool } from '../support/design';
import { docPages, examplesIn } from '../support/doc-examples';
import { fileSet } from '../support/lab';

test.each(['agents', 'tools'])('the examples in docs/%s.md do what they show', async (page) => {
  const blocks = examplesIn(`docs/${page}.md`);
  expect(blocks.length).toBeGreaterThan(3);
  let definition;
  for (const { kind, body } of blocks) {
    if (kind === 'json policy') await checkPolicy(JSON.parse(body), checkers.builtIns);
    else if (kind === 'json') definition = await checkDefinition(JSON.parse(body), checkers);
    else {
      const bundled = bundledAgents.find(({ name }) => kind === `text agent=${name}`);
      const chat = await chatWith(bundled ?? definition, {
        files: { 'notes.md': 'Bin day: 7 May\n' },
      });
      for (const [, command, shown] of body.matchAll(/^(\/tool .*)\n((?:[^/].*\n)+)/gm)) {
        const { name, args } = parseToolCommand(command);
        expect((await chat.run(name, args)).content.trim()).toBe(shown.trim());
      }
    }
  }
});

test('the reference names every field of a definition', () => {
  const reference = readFileSync('docs/reference/agent-definition.md', 'utf8');
  const fields = new Set();
  JSON.stringify(agentSchema.omit({ aids: true }).toJSONSchema({ io: 'input' }), (key, value) => {
    if (key === 'properties') Object.keys(value).forEach((field) => fields.add(field));
    return value;
  });
  expect([...fields].filter((field) => !new RegExp(`[\`"]${field}[\`"]`).test(reference))).toEqual(
    [],
  );
});

const bodies = (page, wanted) =>
  examplesIn(`docs/${page}.md`).flatMap(({ kind, body }) => (kind === wanted ? body : []));

test('the definitions in docs/examples, and the fields that the guides show, are sound', async () => {
  const files = readdirSync('docs/examples').map((name) => readFileSync(`docs/examples/${name}`));
  const texts = [...files, ...bodies('budget', 'json'), ...bodies('long-work', 'json')];
  expect(texts).toHaveLength(5);
  for (const text of texts) await checkDefinition({ name: 'x', ...JSON.parse(text) }, checkers);
});

test('the script in docs/shell.md writes its index', async () => {
  const tools = [scriptTool('index', bodies('shell', 'js')[0], { files: 'write' })];
  const chat = await chatWith({ tools }, { files: { 'invoices/a.txt': '', 'invoices/b.txt': '' } });
  expect((await chat.run('index')).content).toMatch(/"count": ?2/);
  expect(await chat.readText('index.txt')).toBe('invoices/a.txt\ninvoices/b.txt');
});

test('the skill in docs/skills.md is read without a warning', () => {
  const read = parseSkill(bodies('skills', 'markdown')[0]);
  expect(read).toMatchObject({ skill: { name: 'weekly-report' }, warnings: [] });
});

test('each format in docs/reference/tasks.md is read as a task', () => {
  const [task, fixture, call] = bodies('reference/tasks', 'json');
  const files = {
    'talk/task.json': task,
    'talk/files/talk.yaml': 'minutes: 40\n',
    'fixture.json': fixture,
    'case.json': call,
  };
  expect(readSuite('docs', fileSet(files)).tasks).toHaveLength(3);
});

test('every link in the docs leads to a file, and to a heading in it', () => {
  const anchorsOf = (page) =>
    readFileSync(page, 'utf8')
      .match(/^#+ .*/gm)
      .map((line) =>
        line
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const broken = docPages.flatMap((page) => {
    const prose = readFileSync(page, 'utf8').replace(/`[^`]*`/g, '');
    return [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(
      ([link, to, anchor]) => {
        const target = to ? join(dirname(page), to) : page;
        return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : `${page} ${link}`;
      },
    );
  });
  expect(broken).toEqual([]);
});
