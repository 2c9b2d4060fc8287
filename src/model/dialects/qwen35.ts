import type { JsonSchema } from '../../core/json-schema';
import { spacedJson, variantRule } from '../grammar/json-rule';
import { either, fields, lazy, nothing, sequence, until, words } from '../grammar/rules';
import { propertiesOf, variants } from '../grammar/schema';
import { marked } from '../pieces';
import { turn } from './chatml';
import { unreadable, type Dialect } from './dialect';
import { qwen3 } from './qwen';
import { declarations } from './signatures';
import { callMarks, taggedCalls, type CallFormat } from './tagged-calls';

// The wording is that of the family's chat template, on which the models were trained.
const BEFORE_TOOLS = '# Tools\n\nYou have access to the following functions:\n\n<tools>\n';
const FORMAT =
  '</tools>\n\nIf you choose to call a function ONLY reply in the following format with NO suffix:\n\n';
const AFTER_TOOLS = `${FORMAT}<tool_call>
<function=example_function_name>
<parameter=example_parameter_1>
value_1
</parameter>
<parameter=example_parameter_2>
This is the value for the second parameter
that can span
multiple lines
</parameter>
</function>
</tool_call>

<IMPORTANT>
Reminder:
- Function calls MUST follow the specified format: an inner <function=...></function> block must be nested within <tool_call></tool_call> XML tags
- Required parameters MUST be specified
- You may provide optional reasoning for your function call in natural language BEFORE the function call, but NOT after
- If there is no function call available, answer the question like normal with your current knowledge and do not tell the user about function calls
</IMPORTANT>`;
const AFTER_SIGNATURES = `${FORMAT}<tool_call>\n<function=name>\n<parameter=key>\nvalue\n</parameter>\n</function>\n</tool_call>`;

const CLOSE = '\n</parameter>\n';

// The template prints scalars with Python's str(), so the models have seen both spellings.
const PYTHON: Record<string, unknown> = { True: true, False: false, None: null };

const write = (value: unknown) => (typeof value === 'string' ? value : spacedJson(value));

const valueRule = (schema: JsonSchema, root: JsonSchema) =>
  either(
    ...variants(schema, root).map((variant) => {
      const { type, values } = variant;
      if (values) return sequence(words(values.map(write)), CLOSE);
      if (type === 'boolean') return sequence(words(['true', 'false', 'True', 'False']), CLOSE);
      if (type === 'string' || !type) return until([CLOSE, nothing]);
      return sequence(variantRule(variant, root), CLOSE);
    }),
  );

/** Strings have no quotes here, so only the schema tells `12` from `"12"`. */
function readValue(text: string, schema: JsonSchema | undefined, root: JsonSchema): unknown {
  const kinds = variants(schema, root);
  if (kinds.some(({ type, values }) => type === 'string' || values?.includes(text)))
    return text === 'null' && kinds.some(({ type }) => type === 'null') ? null : text;
  if (Object.hasOwn(PYTHON, text)) return PYTHON[text];
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const xmlCall: CallFormat = {
  write: ({ name, args }) =>
    `<function=${name}>\n${Object.entries(args)
      .map(([key, value]) => `<parameter=${key}>\n${write(value)}${CLOSE}`)
      .join('')}</function>`,

  rule: (calls) =>
    either(
      ...calls.map(({ name, schema }) => {
        const parameters = propertiesOf(schema).map((property) => ({
          rule: sequence(
            `<parameter=${property.name}>\n`,
            lazy(() => valueRule(property.schema, schema)),
          ),
          required: property.required,
        }));
        return sequence(`<function=${name}>\n`, fields(parameters, ''), '</function>');
      }),
    ),

  read(text, calls) {
    const [opening = '', name] = /^\n<function=([^>\n]*)>\n/.exec(text) ?? [];
    const parts = text.slice(opening.length).split(CLOSE);
    if (name === undefined || parts.pop()?.trim() !== '</function>') return unreadable(name);
    const root = calls.find((call) => call.name === name)?.schema ?? {};
    const schemas = new Map(propertiesOf(root).map(({ name, schema }) => [name, schema]));
    const args: [string, unknown][] = [];
    for (const part of parts) {
      const [, key, value = ''] = /^<parameter=([^>\n]*)>\n(.*)$/s.exec(part) ?? [];
      if (key === undefined) return unreadable(name);
      args.push([key, readValue(value, schemas.get(key), root)]);
    }
    return { name, args: Object.fromEntries(args) };
  },
};

export const qwen35: Dialect = {
  ...qwen3,
  ...taggedCalls(xmlCall, '\n\n'),
  name: 'qwen3.5',
  *heads(system, tools) {
    if (!tools.length) return yield* qwen3.heads(system, tools);
    for (const { lines, compact } of declarations(tools, spacedJson)) {
      const declared = lines.map((line) => [`${line}\n`]);
      const after = marked(compact ? AFTER_SIGNATURES : AFTER_TOOLS, callMarks);
      const body = [BEFORE_TOOLS, ...declared.flat(), ...after, system && `\n\n${system}`];
      yield { pieces: turn('system', ...body), tools: declared };
    }
  },
};
