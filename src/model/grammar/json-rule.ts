import type { JsonSchema } from '../../core/json-schema';
import { byte, either, fields, lazy, optional, repeated, sequence, words } from './rules';
import type { Rule } from './rules';
import { propertiesOf, variants, type Variant } from './schema';

/** JSON with a space after each comma and colon, as chat templates write it. */
export function spacedJson(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value)) return `[${value.map(spacedJson).join(', ')}]`;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${entries.map(([key, item]) => `${spacedJson(key)}: ${spacedJson(item)}`).join(', ')}}`;
}

const hex = byte(/[\da-f]/i);
const escaped = sequence('\\', either(byte(/["\\/bfnrt]/), sequence('u', hex, hex, hex, hex)));
const character = either(byte(/[ !#-[\]-\xff]/), escaped);
export const jsonString = sequence('"', repeated(character), '"');
const filledString = sequence('"', character, repeated(character), '"');

const digits = sequence(byte(/\d/), repeated(byte(/\d/)));
const integer = sequence(
  words(['', '-']),
  either(words(['0']), sequence(byte(/[1-9]/), optional(digits))),
);
const number = sequence(
  integer,
  optional(sequence('.', digits)),
  optional(sequence(byte(/e/i), words(['', '+', '-']), digits)),
);

const list = (item: Rule) => optional(sequence(item, repeated(sequence(', ', item))));

function object(schema: JsonSchema, root: JsonSchema): Rule {
  const { properties, required, additionalProperties: other } = schema;
  const named = propertiesOf(schema, root).map((property) => ({
    rule: sequence(`${spacedJson(property.name)}: `, jsonRule(property.schema, root)),
    required: property.required,
  }));
  const open = other ?? !(properties ?? required);
  const entry = sequence(jsonString, ': ', jsonRule(other, root));
  const extra = { rule: sequence(entry, repeated(sequence(', ', entry))), required: false };
  return sequence('{', fields(open ? [...named, extra] : named, ', '), '}');
}

function array({ prefixItems, items }: JsonSchema, root: JsonSchema): Rule {
  const tuple: unknown = prefixItems ?? items;
  if (!Array.isArray(tuple)) return sequence('[', list(jsonRule(items, root)), ']');
  const slots = tuple.map((item) => ({ rule: jsonRule(item, root), required: true }));
  return sequence('[', fields(slots, ', '), ']');
}

const TYPES = ['string', 'number', 'boolean', 'null', 'array', 'object'];

// Bounds and patterns are left to validation, whose error holds the fix. A grammar that
// enforced them would turn a refund of -50 into one of 50.
export function variantRule({ schema, type, values }: Variant, root: JsonSchema): Rule {
  if (values) return words(values.map(spacedJson));
  switch (type) {
    case 'string':
      return schema.minLength ? filledString : jsonString;
    case 'integer':
      return integer;
    case 'number':
      return number;
    case 'boolean':
      return words(['true', 'false']);
    case 'null':
      return words(['null']);
    case 'array':
      return array(schema, root);
    case 'object':
      return object(schema, root);
    default:
      return jsonRule({ type: TYPES }, root);
  }
}

/** The values that a JSON Schema allows, written as `spacedJson` writes them. */
export const jsonRule = (schema: unknown, root: JsonSchema): Rule =>
  lazy(() => either(...variants(schema, root).map((variant) => variantRule(variant, root))));
