import type { JsonSchema } from '../../core/json-schema';
import type { Call, ToolSpec } from '../../core/model';
import { spacedJson, variantRule } from '../grammar/json-rule';
import { either, fields, lazy, nothing, sequence, until, words } from '../grammar/rules';
import type { Rule } from '../grammar/rules';
import { propertiesOf, variants, type Property } from '../grammar/schema';
import { unreadable } from './dialect';

/** Calls such as `read_file("notes.md", offset=41)`: required arguments by place, others by name. */
type Declared = readonly Pick<ToolSpec, 'name' | 'schema'>[];

export const requiredFirst = (schema: JsonSchema): Property[] =>
  propertiesOf(schema).sort((a, b) => Number(b.required) - Number(a.required));

const placed = (name: string, tools: Declared): Property[] =>
  propertiesOf(tools.find((tool) => tool.name === name)?.schema ?? {}).filter((p) => p.required);

/** Between backticks, quotes and backslashes need no escaping. */
const writeValue = (value: unknown): string =>
  typeof value === 'string' && /["\\]/.test(value) && !value.includes('`')
    ? `\`${value}\``
    : spacedJson(value);

export function writeCall({ name, args }: Pick<Call, 'name' | 'args'>, tools: Declared): string {
  const names = placed(name, tools).map((property) => property.name);
  const byPlace = names.every((key) => args[key] !== undefined) ? names : [];
  const byName = Object.keys(args).filter((key) => !byPlace.includes(key));
  return `${name}(${[
    ...byPlace.map((key) => writeValue(args[key])),
    ...byName.map((key) => `${key}=${writeValue(args[key])}`),
  ].join(', ')})`;
}

const backticked = sequence('`', until(['`', nothing]));

const valueRule = (schema: JsonSchema, root: JsonSchema): Rule =>
  lazy(() =>
    either(
      ...variants(schema, root).map((variant) => {
        if (variant.values) return words(variant.values.map(writeValue));
        const json = variantRule(variant, root);
        return variant.type === 'string' ? either(json, backticked) : json;
      }),
    ),
  );

/** `schema` may be narrower than the tool's in `tools`, which fixes the places of its arguments. */
export function callRule({ name, schema }: Declared[number], tools: Declared): Rule {
  const allowed = propertiesOf(schema);
  const byPlace = placed(name, tools).map(
    (declared) => allowed.find((property) => property.name === declared.name) ?? declared,
  );
  const parameters = [
    ...byPlace.map((property) => {
      // A model that wants to write the name, and may not, writes an empty value. A listed value
      // is not open to that, and is forced in fewer passes without the choice.
      const listed = variants(property.schema, schema).every(({ values }) => values);
      const named = words(listed ? [''] : ['', `${property.name}=`]);
      return { rule: sequence(named, valueRule(property.schema, schema)), required: true };
    }),
    ...allowed
      .filter((property) => !byPlace.includes(property))
      .map((property) => ({
        rule: sequence(`${property.name}=`, valueRule(property.schema, schema)),
        required: property.required,
      })),
  ];
  return sequence(`${name}(`, fields(parameters, ', '), ')');
}

/** The texts between the commas of an argument list, if it is closed. */
function splitArguments(text: string): string[] | undefined {
  const parts: string[] = [];
  let [start, depth, quote] = [0, 0, ''];
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (quote === '"' && char === '\\') at++;
    else if (quote) quote = char === quote ? '' : quote;
    else if ('"`'.includes(char)) quote = char;
    else if ('[{'.includes(char)) depth++;
    else if (']}'.includes(char)) depth--;
    else if (depth === 0 && ',)'.includes(char)) {
      parts.push(text.slice(start, at).trim());
      if (char === ')') return parts.filter(Boolean);
      start = at + 1;
    }
  }
  return undefined;
}

export function readCall(text: string, tools: Declared): Call {
  const [, name, rest = ''] = /^([^\s(]+)\((.*)$/s.exec(text) ?? [];
  const parts = splitArguments(rest);
  if (name === undefined || !parts) return unreadable(name);
  const names = placed(name, tools).map((property) => property.name);
  try {
    const args = parts.map((part, place): [string, unknown] => {
      const [, key = names[place], value = ''] = /^(?:([^"`[{=]+)=)?(.*)$/s.exec(part) ?? [];
      if (key === undefined) throw new Error('An argument has no name.');
      return [key, value.startsWith('`') ? value.slice(1, -1) : JSON.parse(value)];
    });
    return { name, args: Object.fromEntries(args) };
  } catch {
    return unreadable(name);
  }
}

/** The JSON string that `text` starts with, as far as it is written. */
export function readString(text: string): string {
  const written = /^"(?:[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*/.exec(text)?.[0] ?? '"';
  return JSON.parse(`${written}"`) as string;
}
