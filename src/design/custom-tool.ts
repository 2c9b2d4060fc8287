import type { CustomTool, McpToolDefinition } from '../core/custom-tool';
import { permissionSchema } from '../core/rule';
import type { Permission, Tool } from '../core/tool';
import { grantedVars } from '../core/variable';
import { forkOf } from './fork';
import { mcpTool, type RemoteCall } from './mcp-tool';
import { scriptTool } from './script-tool';

const PERMISSION_DEADLINE_MS = 2000;

const stricter = (...permissions: (Permission | undefined)[]) =>
  permissionSchema.options.findLast((permission) => permissions.includes(permission));

function permissions(tool: Tool, custom: CustomTool): Pick<Tool, 'permission' | 'permissionFor'> {
  // A fork can tighten its base, and no more: loosening takes a rule, which the user can see.
  const floor = custom.kind === 'fork' ? tool.permission : undefined;
  const permission = stricter(custom.permission ?? tool.permission, floor);
  const source = custom.permission_script;
  if (!source && !tool.permissionFor) return { permission };
  return {
    permission,
    async permissionFor(input, session, signal) {
      const inherited = (await tool.permissionFor?.(input, session, signal)) ?? floor;
      if (!source) return stricter(inherited, custom.permission) ?? 'allow';
      const vars = await grantedVars(session, 'vars' in custom ? custom.vars : [], signal);
      const request = { source, input, vars, timeoutMs: PERMISSION_DEADLINE_MS };
      const answer = permissionSchema.safeParse((await session.sandbox.run(request, signal)).value);
      if (!answer.success) throw new Error('return "allow", "ask" or "deny"');
      return stricter(inherited, answer.data) ?? 'allow';
    },
  };
}

function registered(tool: Tool, custom: CustomTool): Tool {
  const { example = tool.example, verb = tool.verb, glyph = tool.glyph } = custom;
  const { echo = tool.echo, refine = tool.refine, note_pattern: notePattern } = custom;
  return {
    ...tool,
    ...{ example, verb, glyph, echo, refine },
    ...permissions(tool, custom),
    aliases: [...(custom.aliases ?? []), ...(tool.aliases ?? [])],
    parameterAliases: { ...tool.parameterAliases, ...custom.parameter_aliases },
    keyArgument: custom.key_argument ?? tool.keyArgument ?? tool.pathArgument,
    async run(args, context) {
      const result = await tool.run(args, context);
      if (!notePattern) return result;
      const { compileRegex } = await import('../formats/regex');
      return compileRegex(notePattern).test(result.content) ? { ...result, note: true } : result;
    },
  };
}

/** Undefined for a fork of a built-in that does not exist. */
export function buildTool(
  custom: CustomTool,
  builtIns: readonly Tool[],
  remote: (definition: McpToolDefinition) => RemoteCall = () => () =>
    Promise.reject(new Error('Its server is not connected.')),
): Tool | undefined {
  if (custom.kind === 'script') return registered(scriptTool(custom), custom);
  if (custom.kind === 'mcp') return registered(mcpTool(custom, remote(custom)), custom);
  const base = builtIns.find(({ name }) => name === custom.base);
  return base && registered(forkOf(base, custom), custom);
}
