import type { JsonSchema } from '../../core/json-schema';

const MAX_REFERENCES = 16;

const asSchema = (value: unknown): JsonSchema =>
  typeof value === 'object' && value !== null ? (value as JsonSchema) : {};

function merge(a: JsonSchema, b: JsonSchema): JsonSchema {
  const merged = { ...a, ...b };
  if (a.properties && b.properties) merged.properties = { ...a.properties, ...b.properties };
  if (a.required && b.required) merged.required = [...a.required, ...b.required];
  return merged;
}

/** The schema with its own `$ref` and `allOf` worked in. What cannot be followed allows anything. */
function flatten(schema: unknown, root: JsonSchema, depth: number): JsonSchema {
  const { $ref, allOf, ...own } = asSchema(schema);
  const parts: unknown[] = Array.isArray(allOf) ? [...(allOf as unknown[])] : [];
  if (typeof $ref === 'string' && $ref.startsWith('#')) {
    const keys = $ref.split('/').slice(1);
    const unescape = (key: string) => key.replaceAll('~1', '/').replaceAll('~0', '~');
    parts.push(keys.reduce<unknown>((at, key) => asSchema(at)[unescape(key)], root));
  }
  if (depth > MAX_REFERENCES) return own;
  return [...parts.map((part) => flatten(part, root, depth + 1)), own].reduce(merge);
}

/** One kind of value: a list of `values`, or any value of `type`, or with neither, any value. */
export interface Variant {
  schema: JsonSchema;
  type?: string;
  values?: unknown[];
}

/** The kinds of value that a schema allows. `root` is the schema that references point into. */
export function variants(source: unknown, root: JsonSchema, depth = 0): Variant[] {
  const { anyOf, oneOf, ...schema } = flatten(source, root, depth);
  const options = anyOf ?? oneOf;
  if (options?.length && depth < MAX_REFERENCES)
    return options.flatMap((option) => variants({ allOf: [schema, option] }, root, depth + 4));
  if ('const' in schema) return [{ schema, values: [schema.const] }];
  if (schema.enum?.length) return [{ schema, values: schema.enum }];
  const implied = schema.properties ? 'object' : schema.items ? 'array' : undefined;
  return [schema.type ?? implied].flat().map((type) => ({ schema, type }));
}

export interface Property {
  name: string;
  schema: JsonSchema;
  required: boolean;
}

export function propertiesOf(source: JsonSchema, root = source): Property[] {
  const { properties = {}, required = [] } = flatten(source, root, 0);
  return [...new Set([...Object.keys(properties), ...required])].map((name) => ({
    name,
    schema: asSchema(properties[name]),
    required: required.includes(name),
  }));
}
