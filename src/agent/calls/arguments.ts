import type { Call } from '../../core/model';
import { baseName, type Tool } from '../../core/tool';
import { excerpt } from '../../core/wording';
import { nearest } from '../../formats/nearest';
import { coerce } from './coerce';

export interface Resolved {
  tool: Tool;
  args: Record<string, unknown>;
  /** Arguments that were null, given twice, or not declared by the tool. */
  dropped: string[];
}

export function findTool(tools: readonly Tool[], name: string): Tool | undefined {
  const lower = name.toLowerCase();
  const same = (other: string | undefined) => other?.toLowerCase() === lower;
  return (
    tools.find((tool) => tool.name === name) ??
    tools.find((tool) => same(tool.name)) ??
    tools.find((tool) => same(tool.base)) ??
    tools.find((tool) => tool.aliases?.some(same))
  );
}

function declaredArguments({ schema, parameterAliases = {} }: Tool, args: Call['args']) {
  const declared = new Map(Object.entries(schema.properties ?? {}));
  const aliases = new Map(Object.entries(parameterAliases));
  const given = new Map<string, unknown>();
  const dropped: string[] = [];
  for (const [key, value] of Object.entries(args)) {
    const name = declared.has(key) ? key : (aliases.get(key) ?? key);
    const parameter = declared.get(name) ?? (schema.additionalProperties ? {} : undefined);
    const twice = given.has(name) || (name !== key && (args[name] ?? null) !== null);
    if (value === undefined) continue;
    if (!parameter || value === null || twice) dropped.push(key);
    else given.set(name, coerce(value, parameter));
  }
  return { given: Object.fromEntries(given), dropped };
}

/** Throws a one-line message that names each faulty field. */
export function validArguments(tool: Tool, args: Call['args']): Omit<Resolved, 'tool'> {
  const { given, dropped } = declaredArguments(tool, args);
  const parsed = tool.parameters.safeParse(given);
  if (parsed.success) return { args: parsed.data, dropped };
  const faults = parsed.error.issues.map(({ path, message }) => {
    if (path.length === 0) return message;
    return Object.hasOwn(given, String(path[0]))
      ? `${path.join('.')}: ${message.replace(/^Invalid \w+: /, '')}`
      : `${path.join('.')} is missing`;
  });
  if (dropped.length > 0) faults.push(ignoredNote(dropped));
  const example = tool.example ? ` Example: ${JSON.stringify(tool.example)}` : '';
  throw new Error(`${tool.name}: ${faults.join('; ')}.${example}`);
}

export const ignoredNote = (dropped: readonly string[]): string =>
  `ignored: ${excerpt(dropped.join(', '), 60)}`;

function withFix(fault: string, tool?: Tool): string {
  if (!fault.startsWith('The call was cut off')) return fault;
  if (!tool || baseName(tool) !== 'write_file') return `${fault} It was not run.`;
  const mode = tool.renames?.mode ?? 'mode';
  return `${fault} It was not run. Write a shorter first part, then add the rest with ${mode}="append".`;
}

/** Resolves aliases and validates. Throws a one-line message that holds the fix. */
export function resolveCall(tools: readonly Tool[], call: Call): Resolved {
  const tool = findTool(tools, call.name);
  if (call.fault) throw new Error(withFix(call.fault, tool));
  if (tool) return { tool, ...validArguments(tool, call.args) };
  const name = excerpt(call.name, 64);
  const names = tools.map((other) => other.name);
  const [near] = nearest(name, names, 1);
  const fix = names.length > 0 ? `Use ${near ?? `one of: ${names.join(', ')}`}` : 'Answer in words';
  throw new Error(`There is no tool ${name}. ${fix}.`);
}
