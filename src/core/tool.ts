import { z } from 'zod';
import type { ExitReason } from './entry';
import type { Change, Operation } from './files';
import type { JsonSchema } from './json-schema';
import type { ToolSpec } from './model';
import type { Session } from './session';
import type { Workspace } from './workspace';

export type Permission = 'allow' | 'ask' | 'deny';

/** For the screen, never for the model. Plain JSON; `kind` selects the view. */
export interface Details {
  kind: string;
  [field: string]: unknown;
}

export interface ToolResult {
  content: string;
  /** A normal but empty outcome, such as no matches. */
  note?: boolean;
  details?: Details;
}

/** Thrown by a tool whose request went out and got no answer, so that it may have taken effect. */
export class NoAnswer extends Error {}

export interface PageRequest {
  /** The path that read_file continues with. */
  path: string;
  text: string;
  offset?: number;
  limit?: number;
  column?: number;
}

export interface ToolContext extends Omit<Workspace, 'files'> {
  files: Omit<Workspace['files'], 'apply'>;
  /**
   * The only way that a tool changes files: all or none, under the rules, asking the user before a
   * delete or an overwrite, and journalled. Throws if refused.
   */
  change: (operations: readonly Operation[]) => Promise<Change[]>;
  /** Asks the user, unless they allowed the same `reason` earlier in the chat. Throws if refused. */
  confirm: (reason: string) => Promise<void>;
  /** The page of a text that fits a result, under a size header and over the call that continues it. */
  page: (request: PageRequest) => Promise<string>;
  /** The text at a `chat://N` path (an earlier output or message), or undefined for any other path. */
  saved: (path: string) => string | undefined;
  /** Tells the screen how far a long call has come. */
  progress: (done: number, total: number, label: string) => void;
  /** Runs one turn in another session, as delegated work does. */
  runTurn: (session: Session, text: string) => Promise<ExitReason>;
  session: Session;
  signal: AbortSignal;
}

type Args = Record<string, unknown>;

/** Everything about a tool, in one place. Its `run` throws an error whose message holds the fix. */
interface ToolDefinition<Parsed extends Args> {
  name: string;
  /** For a fork, the built-in's name. */
  base?: string;
  /** For a fork, the built-in's name for a parameter to the fork's. */
  renames?: Record<string, string>;
  /** Accepted in calls, never advertised. */
  aliases?: string[];
  /** Other name to real name. */
  parameterAliases?: Record<string, string>;
  description: string;
  /** One whole, valid call. It is added to the description when the fixed cost has room. */
  example?: Args;
  parameters: z.ZodType<Parsed>;
  /** What the model is shown, when it is not simply `parameters` as JSON Schema. */
  schema?: JsonSchema;
  /** `reach` is the blast radius, in plain words. */
  effect: { kind: 'read'; reach?: string } | { kind: 'write'; reversible: boolean; reach?: string };
  /** What happens when no rule decides. The default is `allow`. */
  permission?: Permission;
  permissionFor?(
    args: Parsed,
    session: Session,
    signal: AbortSignal,
  ): Permission | Promise<Permission>;
  /** The argument that is a workspace path. */
  pathArgument?: string;
  /** The argument shown on activity lines and in approvals. */
  keyArgument?: string;
  verb?: string;
  glyph?: string;
  /** Show the start of the result on the activity line. */
  echo?: boolean;
  /** Have the model rewrite a short key argument, from the user's message, before the call runs. */
  refine?: boolean;
  /** Its results are never cleared. */
  keep?: boolean;
  /** Its results are exempt from `max_output_bytes`, though not from the token share. */
  uncapped?: boolean;
  run(args: Parsed, context: ToolContext): ToolResult | Promise<ToolResult>;
}

export type Tool = ToolDefinition<Args> & ToolSpec;

export const baseName = (tool: Pick<Tool, 'name' | 'base'>): string => tool.base ?? tool.name;

/** A call's arguments under the built-in's names for them. */
export function baseArguments({ renames = {} }: Pick<Tool, 'renames'>, args: Args): Args {
  const back = new Map(Object.entries(renames).map(([base, own]) => [own, base]));
  return Object.fromEntries(Object.entries(args).map(([key, v]) => [back.get(key) ?? key, v]));
}

/** The reverse of `baseArguments`, for a call that the harness composes. */
export const ownArguments = ({ renames = {} }: Pick<Tool, 'renames'>, args: Args): Args =>
  Object.fromEntries(
    Object.entries(args).map(([key, v]) => [Object.hasOwn(renames, key) ? renames[key] : key, v]),
  ) as Args;

function toSchema(parameters: z.ZodType): JsonSchema {
  const schema = z.toJSONSchema(parameters, {
    io: 'input',
    // zod bounds every integer by the safe range, which would cost a dozen tokens for each.
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  delete schema.$schema;
  return schema as JsonSchema;
}

export function defineTool<Parsed extends Args>(definition: ToolDefinition<Parsed>): Tool {
  return { ...definition, schema: definition.schema ?? toSchema(definition.parameters) };
}
