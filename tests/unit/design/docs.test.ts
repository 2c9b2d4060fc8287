import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseToolCommand } from '../../../src/agent/calls/by-hand';
import { agentSchema } from '../../../src/core/agent';
import { bundledAgents } from '../../../src/design/bundled/agents';
import { checkDefinition, checkPolicy } from '../../../src/design/check';
import { chatWith, checkers } from '../../support/design';

test.each(['agents', 'tools'])('the examples in docs/%s.md do what they show', async (page) => {
  const blocks = [...readFileSync(`docs/${page}.md`, 'utf8').matchAll(/^```(.+)\n([^]*?)^```$/gm)];
  expect(blocks.length).toBeGreaterThan(3);
  let definition;
  for (const [, kind, body] of blocks) {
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
