import type { JsonSchema } from '../../core/json-schema';
import type { ToolSpec } from '../../core/model';
import { spacedJson } from '../grammar/json-rule';
import { propertiesOf, variants, type Property } from '../grammar/schema';

const MAX_DEPTH = 3;

function typeOf(source: unknown, root: JsonSchema, depth: number): string {
  const kinds = variants(source, root).map(({ schema, type = 'any', values }) => {
    if (values) return values.map(spacedJson).join('|');
    if (depth >= MAX_DEPTH) return type;
    if (type === 'array') return `[${typeOf(schema.items, root, depth + 1)}]`;
    if (!schema.properties) return type;
    return `{${propertiesOf(schema, root)
      .map((property) => parameter(property, root, depth + 1))
      .join(', ')}}`;
  });
  return kinds.join('|');
}

/** Such as `limit?: integer`. Most parameters are strings, so that type goes unsaid. */
function parameter({ name, schema, required }: Property, root: JsonSchema, depth = 0): string {
  const type = typeOf(schema, root, depth);
  return `${name}${required ? '' : '?'}${type === 'string' ? '' : `: ${type}`}`;
}

/** A tool on one line. With `notes`, what its parameters mean is included. */
export function signature(
  { name, description, schema }: ToolSpec,
  notes: boolean,
  properties = propertiesOf(schema),
): string {
  const meanings = properties.flatMap(({ name, schema }) =>
    notes && schema.description ? [`${name}: ${schema.description.replace(/\.?$/, '.')}`] : [],
  );
  const parameters = properties.map((property) => parameter(property, schema)).join(', ');
  return [`${name}(${parameters})`, description, ...meanings].join(' ').replace(/\s*\n\s*/g, ' ');
}

const withExample = (tool: ToolSpec): ToolSpec =>
  tool.example
    ? { ...tool, description: `${tool.description} Example: ${spacedJson(tool.example)}` }
    : tool;

/** A tool as chat templates are given it. */
export const asFunction = ({ name, description, schema }: ToolSpec) => ({
  type: 'function' as const,
  function: { name, description, parameters: schema },
});

/** The tools with their examples, then without. */
export const wordings = (tools: ToolSpec[]): ToolSpec[][] => [tools.map(withExample), tools];

/** Each way to declare the tools, fullest first. `native` writes one in the family's own format. */
export function* declarations(
  tools: ToolSpec[],
  native: (tool: ReturnType<typeof asFunction>) => string,
): Generator<{ lines: string[]; compact: boolean }> {
  for (const worded of wordings(tools))
    yield { lines: worded.map((tool) => native(asFunction(tool))), compact: false };
  for (const worded of wordings(tools))
    yield { lines: worded.map((tool) => signature(tool, true)), compact: true };
  yield { lines: tools.map((tool) => signature(tool, false)), compact: true };
}
