import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Codec } from '../../../src/model/codec';
import { declaredDialect } from '../../../src/model/dialects/declared';
import { jsonRule, spacedJson } from '../../../src/model/grammar/json-rule';
import { Position } from '../../../src/model/grammar/position';
import { END, marked, spell } from '../../../src/model/pieces';
import { fromText } from '../../../src/model/symbols';
import { step, tools } from '../../support/model-requests';
import { dialects } from '../../support/scripted-model';

const seeded = { seed: 7, numRuns: 150 };
const allows = (schema, text) =>
  new Position([jsonRule(schema, schema)('done', fromText)]).after(fromText(text))?.done ?? false;

const tree = {
  $ref: '#/$defs/node',
  $defs: {
    node: {
      properties: { name: { type: 'string' }, kids: { items: { $ref: '#/$defs/node' } } },
      required: ['name'],
    },
  },
};
const both = { allOf: [{ properties: { a: {} }, required: ['a'] }, { properties: { b: {} } }] };

test.each([
  [{ type: 'integer', minimum: 0 }, ['0', '-50'], ['01', '1.5', '"1"']],
  [{ type: ['number', 'null'] }, ['-1.5e-3', 'null'], ['1.', 'true']],
  [{ type: 'string', minLength: 1 }, ['"\\u00e9\\n雪"'], ['""', '"a\nb"', '"\\x"']],
  [{ enum: ['a', 'ab', 3] }, ['"a"', '"ab"', '3'], ['"b"', '"abc"']],
  [{ oneOf: [{ const: 'x' }, { type: 'boolean' }] }, ['"x"', 'false'], ['"y"']],
  [{ type: 'array', prefixItems: [{ type: 'string' }, {}] }, ['["a", 1]'], ['["a"]', '[1, 1]']],
  [
    { type: 'object', additionalProperties: { type: 'integer' } },
    ['{}', '{"a": 1}'],
    ['{"a": ""}'],
  ],
  [tree, ['{"name": "a", "kids": [{"name": "b", "kids": []}]}'], ['{"name": "a", "kids": [{}]}']],
  [both, ['{"a": 1}', '{"a": 1, "b": []}'], ['{"b": 1}', '{"a": 1, "c": 1}']],
  [{ $ref: '#' }, ['1'], ['x']],
])('%j', (schema, good, bad) => {
  expect([...good, ...bad].filter((text) => allows(schema, text))).toEqual(good);
});

test('a schema that says nothing allows any JSON', () => {
  const check = (value) => allows({}, spacedJson(value));
  fc.assert(fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), check), seeded);
});

const schema = {
  type: 'object',
  properties: {
    note: { type: 'string' },
    path: { type: 'string' },
    mode: { enum: ['a', 'a"b', '12'] },
    count: { type: 'number' },
    rows: {
      type: 'array',
      items: { properties: { on: { type: 'boolean' }, id: { type: 'string' } } },
    },
  },
  required: ['path', 'count'],
};
const offered = step([{ name: 'fill', schema }, ...tools]);
const tricky = fc.constantFrom(
  '"',
  '`',
  '\\',
  ')',
  ', ',
  '=',
  '\n',
  '12',
  'null',
  '</tool_call>',
  '😀',
);
const text = fc.string({ unit: fc.oneof(tricky, fc.string({ maxLength: 2 })), maxLength: 6 });
const values = fc.record(
  {
    note: text,
    path: text,
    mode: fc.constantFrom(...schema.properties.mode.enum),
    count: fc.integer().map((whole) => whole / 8),
    rows: fc.array(fc.record({ on: fc.boolean(), id: text }), { maxLength: 2 }),
  },
  { requiredKeys: schema.required },
);

const gemmaLike = declaredDialect(
  {
    name: 'declared',
    system_template: '{system_message}',
    system_prefix_token_ids: [2],
    roles: { user: '<turn>user', assistant: '<turn>model' },
    role_content_sep: '\n',
    role_empty_sep: '\n',
    seps: ['<end>\n'],
    stop_token_ids: [1],
  },
  new Map([
    ['<turn>', 0],
    ['<end>', 1],
    ['<bos>', 2],
  ]),
);

test('a family without a dialect is framed as its configuration declares', () => {
  const [head] = gemmaLike.heads('Be brief.', []);
  const pieces = [...head.pieces, ...gemmaLike.user('<end>'), ...gemmaLike.opening];
  expect(spell(pieces)).toBe('<bos>Be brief.<turn>user\n<end><end>\n<turn>model\n');
  expect(pieces.filter((piece) => piece.mark === '<end>')).toHaveLength(1);
});

describe.each([...dialects, gemmaLike])('$name', (dialect) => {
  const marks = new Map(dialect.marks.map((name, id) => [name, id]));
  const codec = new Codec(dialect, { marks });
  const start = () => new Position([dialect.grammar(offered, offered.calls)('done', codec.spell)]);
  const read = (symbols) => dialect.read(codec.pieces(symbols), offered, offered.calls);

  test('any call that it writes fits the grammar and is read back the same', () => {
    const check = (args) => {
      const calls = [{ name: 'fill', args }];
      const symbols = dialect.reply({ text: '', calls }, offered.calls).map(codec.spell).join('');
      expect(start().after(symbols)?.done).toBe(true);
      expect(read(symbols).call).toEqual(calls[0]);
    };
    fc.assert(fc.property(values, check), seeded);
  });

  test('any call that the grammar allows can be read', () => {
    const free = [
      ...'a1"`\\n{}[](),: \n',
      '\n</parameter>\n',
      ...[...dialect.marks.map((mark) => ({ mark })), END].map(codec.spell),
    ];
    const walk = (turns) => {
      let [position, symbols] = [start(), ''];
      for (const turn of turns) {
        if (position.done) break;
        const open = (position.choices() ?? free).filter((next) => position.after(next));
        const next = open[turn % open.length];
        [position, symbols] = [position.after(next), symbols + next];
      }
      fc.pre(position.done);
      expect(read(symbols).call?.fault).toBeUndefined();
    };
    fc.assert(fc.property(fc.array(fc.nat(999), { minLength: 400, maxLength: 400 }), walk), seeded);
  });

  test('the parser never throws', () => {
    const parts = [
      ...dialect.marks,
      'fill(',
      'answer(',
      '{"name": "fill"',
      '\n<function=fill>\n',
      '}',
    ];
    const noise = fc.string({ unit: fc.oneof(tricky, fc.constantFrom(...parts)) });
    const check = (raw) =>
      typeof dialect.read(marked(raw, dialect.marks), offered, offered.calls).text === 'string';
    fc.assert(fc.property(noise, check), seeded);
  });
});
