import fc from 'fast-check';
import { expect, test } from 'vitest';
import { supportAgent } from '../../../src/design/bundled/support';
import { readJson } from '../../../src/design/json-source';
import { readPackage, writePackage } from '../../../src/design/package';
import { Invalid } from '../../../src/design/problems';
import { reviewPackage } from '../../../src/design/review';
import { unzipFiles, zipFiles } from '../../../src/formats/zip';
import { chatWith, checkers, scriptTool } from '../../support/design';
import { bytes } from '../../support/workspace';

const skill = {
  name: 'tone',
  description: 'How to write.',
  body: 'Be kind.',
  files: { 'references/a.md': 'A' },
};
const zip = (files) =>
  zipFiles(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, bytes(text)])));
const textOf = (archive) =>
  Object.values(unzipFiles(archive))
    .map((data) => Buffer.from(data))
    .join('');
const noScripts = { ...checkers, sandbox: { check: async () => undefined } };

test('a package carries the tools, skills, rules, hooks and prompt file', async () => {
  const hooks = [{ on: 'stop', script: 'console.log(1)', vars: [] }];
  const agent = {
    ...supportAgent,
    hooks,
    skills: ['tone'],
    system_prompt: undefined,
    system_prompt_file: 'p.md',
  };
  const { session } = await chatWith(agent, { skills: [skill], files: { 'p.md': 'Be brief.' } });
  const read = await readPackage(writePackage(session.agent), checkers);
  expect(read.definition).toEqual({
    ...agent,
    system_prompt: 'Be brief.',
    system_prompt_file: undefined,
  });
  expect(read.skills).toMatchObject([skill]);
});

test('a package holds no secret and no key', async () => {
  const vars = [
    { kind: 'literal', name: 'a', secret: true, value: 'first-secret' },
    { kind: 'script', name: 'b', secret: true, script: "return 'second-secret';" },
  ];
  const { session } = await chatWith({ vars });
  expect(textOf(writePackage(session.agent))).not.toMatch(/\w-secret/);
  const pasted = await chatWith({ tools: [scriptTool('s', "return 'sk-model-key';")] });
  expect(() => writePackage(pasted.session.agent, ['sk-model-key'])).toThrow('tools[0].script');
  const read = await readPackage(bytes(JSON.stringify({ name: 'x', vars })), checkers);
  expect(JSON.stringify(read.definition)).not.toMatch(/\w-secret/);
  expect(read.warnings).toHaveLength(2);
});

test('a folder zipped by hand reads, and the review names what it asks for', async () => {
  const definition = {
    name: 'x',
    system_prompt_file: 'prompt.md',
    tools: ['web_fetch', 'delete_file', scriptTool('s', '', { files: 'write' })],
    rules: [{ action: 'allow', tool: 'delete_file' }],
    vars: [{ kind: 'file', name: 'v', path: 'diary.txt' }],
  };
  const archive = zip({
    'x/agent.json': `\ufeff${JSON.stringify(definition)}`,
    'x/prompt.md': 'Hello.',
  });
  const read = await readPackage(archive, checkers);
  expect(read.definition.system_prompt).toBe('Hello.');
  expect(reviewPackage(read, checkers.builtIns).asks.join('\n')).toMatch(
    /with delete_file[^]*reaches the web[^]*changes all your files[^]*without asking[^]*diary.txt[^]*1 script/,
  );
});

test.each([
  [zip({ 'a.txt': '' }), 'no agent.json'],
  [zip({ 'agent.json': '{"name": "a",\n"policy": {}}' }), 'Line 2: policy: There is no such field'],
  [zip({ 'agent.json': '{"name": "a"}', '../x': '' }), 'outside'],
  [zip({ 'agent.json': ' '.repeat(21e6) }), /20 MB/],
])('a bad package is refused (%#)', async (archive, message) => {
  await expect(readPackage(archive, checkers)).rejects.toThrow(message);
});

/** A fault of ours, where a refusal was due. */
const isCrash = (error) => error.constructor !== Error && !(error instanceof Invalid);

async function survives(archive) {
  const read = await readPackage(archive, noScripts).catch((error) => {
    if (isCrash(error) || !error.message) throw error;
  });
  if (read) reviewPackage(read, checkers.builtIns);
}

test('damaged bytes are read or refused', async () => {
  const { session } = await chatWith({ ...supportAgent, skills: ['tone'] }, { skills: [skill] });
  const sources = [writePackage(session.agent), bytes(JSON.stringify(supportAgent))];
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...sources),
      edits,
      fc.option(fc.nat()),
      async (source, edits, cut) => {
        const damaged = source.slice(0, cut === null ? undefined : cut % source.length);
        for (const [at, byte] of edits) damaged[at % damaged.length] = byte;
        await survives(damaged);
      },
    ),
    { seed: 3, numRuns: 300 },
  );
});

test('any value in any field is read or refused', async () => {
  const rich = structuredClone(supportAgent);
  rich.tools.push(
    {
      kind: 'fork',
      base: 'grep',
      name: 'f',
      parameters: { path: { name: 'p' } },
      example: { pattern: 'x' },
    },
    {
      kind: 'mcp',
      name: 'mcp_a',
      server: 's',
      tool: 't',
      description: '',
      schema: { properties: { a: {} } },
    },
  );
  const places = (value, path) =>
    typeof value === 'object'
      ? [path, ...Object.keys(value).flatMap((key) => places(value[key], [...path, key]))]
      : [path];
  const odd = fc.constantFrom(
    '__proto__',
    'constructor',
    '',
    '*',
    -1,
    1e308,
    { $ref: '#' },
    JSON.parse('{"__proto__":{"a":1}}'),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...places(rich, []).slice(1)),
      fc.oneof(odd, fc.jsonValue()),
      async (path, value) => {
        const copy = structuredClone(rich);
        path.slice(0, -1).reduce((part, key) => part[key], copy)[path.at(-1)] = value;
        await survives(bytes(JSON.stringify(copy)));
      },
    ),
    { seed: 4, numRuns: 500 },
  );
});

test('the JSON reader accepts just what JSON.parse does', () => {
  const unit = fc.constantFrom(...'{}[],:"\\ \n-.e01', '"a"', 'null', '{"b":');
  const outcome = (read) => {
    try {
      return read();
    } catch (error) {
      return error;
    }
  };
  fc.assert(
    fc.property(fc.oneof(fc.json(), fc.string({ unit, maxLength: 8 })), (text) => {
      const expected = outcome(() => JSON.parse(text));
      const actual = outcome(() => readJson(text).value);
      if (expected instanceof Error) expect(actual).toBeInstanceOf(Invalid);
      else expect(actual).toEqual(expected);
    }),
    { seed: 5, numRuns: 2000 },
  );
});
