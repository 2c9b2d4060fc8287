import { z } from 'zod';
import { coerce } from '../agent/calls/coerce';
import type { ForkDefinition } from '../core/custom-tool';
import { baseArguments, ownArguments, type Tool } from '../core/tool';

/** The values that a fork fixes, by the built-in's names and in its types. */
export const fixedValues = ({ schema }: Tool, fork: ForkDefinition): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(schema.properties ?? {}).flatMap(([name, property]) => {
      const value = fork.parameters?.[name]?.value;
      return value === undefined ? [] : [[name, coerce(value, property)]];
    }),
  );

/** The built-in under other words. Its old names still work, as aliases. */
export function forkOf(base: Tool, fork: ForkDefinition): Tool {
  const changes = new Map(Object.entries(fork.parameters ?? {}));
  const own = (name: string) => changes.get(name)?.name ?? name;
  const { properties = {}, required } = base.schema;
  const renamed = Object.keys(properties).filter((name) => own(name) !== name);
  const naming = { renames: Object.fromEntries(renamed.map((name) => [name, own(name)])) };
  const fixed = fixedValues(base, fork);
  const reworded = Object.entries(properties).map(([name, schema]) => {
    const { description = schema.description } = changes.get(name) ?? {};
    const parameter = { ...schema, description, ...(name in fixed && { enum: [fixed[name]] }) };
    if (!description) delete parameter.description;
    return [own(name), parameter] as const;
  });
  const oldAliases = Object.entries(base.parameterAliases ?? {});
  const { permissionFor } = base;
  return {
    ...base,
    ...naming,
    name: fork.name,
    base: base.name,
    description: fork.description ?? base.description,
    example: base.example && ownArguments(naming, { ...base.example, ...fixed }),
    parameterAliases: {
      ...Object.fromEntries(oldAliases.map(([alias, name]) => [alias, own(name)])),
      ...naming.renames,
    },
    schema: {
      ...base.schema,
      properties: Object.fromEntries(reworded),
      ...(required && { required: required.map(own) }),
    },
    parameters: z.record(z.string(), z.unknown()).transform((args, context) => {
      const given = { ...fixed, ...baseArguments(naming, args) };
      for (const [name, value] of Object.entries(fixed)) {
        const message = `it is always ${JSON.stringify(value)}`;
        if (given[name] !== value) context.addIssue({ code: 'custom', path: [own(name)], message });
      }
      const result = base.parameters.safeParse(given);
      if (result.success) return ownArguments(naming, result.data);
      for (const { path, message } of result.error.issues) {
        const field = path.map((key, depth) => (depth === 0 ? own(String(key)) : key));
        context.addIssue({ code: 'custom', path: field, message });
      }
      return z.NEVER;
    }),
    pathArgument: base.pathArgument && own(base.pathArgument),
    keyArgument: base.keyArgument && own(base.keyArgument),
    permissionFor:
      permissionFor && ((args, ...rest) => permissionFor(baseArguments(naming, args), ...rest)),
    run: (args, context) => base.run(baseArguments(naming, args), context),
  };
}
