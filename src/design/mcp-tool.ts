import { z } from 'zod';
import type { McpToolDefinition } from '../core/custom-tool';
import type { JsonSchema } from '../core/json-schema';
import type { Tool, ToolResult } from '../core/tool';
import { grantedVars } from '../core/variable';

type Args = Record<string, unknown>;

export type RemoteCall = (args: Args, signal: AbortSignal) => Promise<ToolResult>;

/** A remote pattern could hang the page, and the server applies it anyway. */
const withoutPatterns = (key: string, value: unknown) =>
  (key === 'pattern' && typeof value === 'string') || key === 'patternProperties'
    ? undefined
    : value;

function validatorFor(schema: JsonSchema): z.ZodType<Args> {
  try {
    const local = JSON.parse(JSON.stringify(schema, withoutPatterns)) as never;
    return z.fromJSONSchema(local) as z.ZodType<Args>;
  } catch {
    // zod lacks some keywords, such as `if`. The server still checks its own schema.
    return z.record(z.string(), z.unknown());
  }
}

const objectSchema = z.looseObject({
  properties: z.record(z.string(), z.looseObject({}).catch({})).catch({}),
  required: z.array(z.string()).catch([]),
});

export function mcpTool(definition: McpToolDefinition, call: RemoteCall): Tool {
  const { name, description, server, var_arguments: bound = {} } = definition;
  const { properties, required, ...rest } = objectSchema.parse(definition.schema);
  const shown = (key: string) => !Object.hasOwn(bound, key);
  delete rest.$schema;
  const schema: JsonSchema = {
    ...rest,
    type: 'object',
    properties: Object.fromEntries(Object.entries(properties).filter(([key]) => shown(key))),
    required: required.filter(shown),
  };
  const reads = definition.effect === 'read';
  const reach = `Sends its arguments to the MCP server ${server}`;
  return {
    name,
    description,
    schema,
    parameters: validatorFor(schema),
    effect: reads ? { kind: 'read', reach } : { kind: 'write', reversible: false, reach },
    permission: reads ? 'allow' : 'ask',
    keyArgument: schema.required?.[0],
    async run(args, { session, signal }) {
      const vars = await grantedVars(session, Object.values(bound), signal);
      const filled = Object.entries(bound).map(([key, variable]) => [key, vars[variable]]);
      return call({ ...args, ...(Object.fromEntries(filled) as Args) }, signal);
    },
  };
}
