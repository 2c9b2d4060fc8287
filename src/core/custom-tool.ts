import { z } from 'zod';
import { permissionSchema } from './rule';

export const identifier = z
  .string()
  .regex(/^[A-Za-z]\w{0,63}$/, 'Use up to 64 letters, digits and underscores, a letter first');

export const scriptSchema = z.string().max(100_000);
export const timeoutSchema = z.int().min(10).max(60_000);

const description = z.string().max(4000);
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const jsonObject = z.record(z.string(), z.unknown());

/** What shapes how a tool is called, gated and shown. A fork inherits what it leaves out. */
const registration = {
  example: jsonObject.optional(),
  aliases: z.array(identifier).optional(),
  /** Other name to real name. */
  parameter_aliases: z.record(identifier, identifier).optional(),
  permission: permissionSchema.optional(),
  /** Gets the arguments as `input` and returns "allow", "ask" or "deny". */
  permission_script: scriptSchema.optional(),
  key_argument: identifier.optional(),
  /** A regular expression. A result that it matches is a note, not a finding. */
  note_pattern: z.string().max(500).optional(),
  verb: z.string().max(30).optional(),
  glyph: z.string().max(8).optional(),
  echo: z.boolean().optional(),
  refine: z.boolean().optional(),
};

const forkSchema = z.strictObject({
  kind: z.literal('fork'),
  base: identifier,
  name: identifier,
  description: description.optional(),
  /** By the built-in's name for the parameter. */
  parameters: z
    .record(
      identifier,
      z.strictObject({
        name: identifier.optional(),
        description: description.optional(),
        /** The only value that it takes, filled in if a call leaves it out. */
        value: scalar.optional(),
      }),
    )
    .optional(),
  ...registration,
});
export type ForkDefinition = z.infer<typeof forkSchema>;

export const parameterTypes = ['string', 'number', 'integer', 'boolean'] as const;

const parameterSchema = z.strictObject({
  type: z.enum(parameterTypes, 'Parameters are flat: use string, number, integer or boolean'),
  description: description.optional(),
  optional: z.boolean().optional(),
  default: scalar.optional(),
  enum: z.array(z.string()).min(1).optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
});
export type ParameterDefinition = z.infer<typeof parameterSchema>;

const scriptToolSchema = z.strictObject({
  kind: z.literal('script'),
  name: identifier,
  description,
  parameters: z.record(identifier, parameterSchema).default({}),
  script: scriptSchema,
  /** All that the script can reach is granted by `files`, `folder` and `vars`. */
  files: z.enum(['none', 'read', 'write']).default('none'),
  folder: z.string().optional(),
  vars: z.array(identifier).default([]),
  timeout_ms: timeoutSchema.optional(),
  /** Left out, it follows from `files`. */
  effect: z.enum(['read', 'write', 'irreversible']).optional(),
  /** The blast radius, in plain words. */
  reach: z.string().max(300).optional(),
  path_argument: identifier.optional(),
  ...registration,
});
export type ScriptToolDefinition = z.infer<typeof scriptToolSchema>;

/** A copy of what the server offered when it was chosen, so a server cannot reword the prompt later. */
const mcpToolSchema = z.strictObject({
  kind: z.literal('mcp'),
  name: identifier.startsWith('mcp_', 'The name of an MCP tool starts with mcp_'),
  /** The user's name for the server. Its address and key stay in their settings. */
  server: identifier,
  /** The server's name for the tool. */
  tool: z.string().min(1).max(200),
  description,
  schema: jsonObject,
  effect: z.enum(['read', 'irreversible']).default('irreversible'),
  /** Parameter to var. The model is not shown these parameters. */
  var_arguments: z.record(z.string(), identifier).optional(),
  ...registration,
});
export type McpToolDefinition = z.infer<typeof mcpToolSchema>;

const customToolSchema = z.discriminatedUnion('kind', [
  forkSchema,
  scriptToolSchema,
  mcpToolSchema,
]);
export type CustomTool = z.infer<typeof customToolSchema>;

/** A built-in's name, or a tool of the agent's own. */
export const toolChoiceSchema = z.union([z.string(), customToolSchema]);
export type ToolChoice = z.infer<typeof toolChoiceSchema>;

export const toolNameOf = (choice: ToolChoice): string =>
  typeof choice === 'string' ? choice : choice.name;

export function isWebTool(choice: ToolChoice): boolean {
  const builtIn = typeof choice === 'string' ? choice : choice.kind === 'fork' && choice.base;
  return builtIn === 'web_fetch' || builtIn === 'web_search';
}
