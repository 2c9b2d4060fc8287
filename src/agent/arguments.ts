import type { Call } from '../core/model';
import type { Tool } from '../core/tool';
import { nearest } from '../formats/nearest';

export interface Resolved {
  tool: Tool;
  args: Record<string, unknown>;
  /** Arguments that the tool does not declare. */
  dropped: string[];
}

export const findTool = (tools: readonly Tool[], name: string): Tool | undefined =>
  tools.find((tool) => tool.name === name) ?? tools.find((tool) => tool.aliases?.includes(name));

/** Resolves aliases and validates. Throws a one-line message that holds the fix. */
export function resolveCall(tools: readonly Tool[], call: Call): Resolved {
  if (call.fault) throw new Error(call.fault);
  const tool = findTool(tools, call.name);
  if (!tool) {
    const names = tools.map(({ name }) => name);
    const [near] = nearest(call.name, names, 1);
    throw new Error(`There is no tool ${call.name}. Use ${near ?? `one of: ${names.join(', ')}`}.`);
  }
  const declared = tool.schema.properties ?? {};
  const given: Record<string, unknown> = {};
  const dropped: string[] = [];
  for (const [key, value] of Object.entries(call.args)) {
    const name = Object.hasOwn(declared, key) ? key : (tool.parameterAliases?.[key] ?? key);
    if (Object.hasOwn(declared, name) && value !== null) given[name] = value;
    else dropped.push(key);
  }
  const parsed = tool.parameters.safeParse(given);
  if (parsed.success) return { tool, args: parsed.data, dropped };
  const faults = parsed.error.issues.map(({ path, message }) =>
    given[String(path[0])] === undefined
      ? `${path.join('.')} is missing`
      : `${path.join('.')}: ${message}`,
  );
  const example = tool.example ? ` Example: ${JSON.stringify(tool.example)}` : '';
  throw new Error(`${tool.name}: ${faults.join('; ')}.${example}`);
}
