import { z } from 'zod';
import { secretsOf } from '../agent/control/confine';
import { redactText } from '../agent/control/secrets';
import type { ParameterDefinition, ScriptToolDefinition } from '../core/custom-tool';
import type { Operation } from '../core/files';
import { cleanPath } from '../core/path';
import { defineTool, type Tool, type ToolResult } from '../core/tool';
import { grantedVars } from '../core/variable';

const DEADLINE_MS = 10_000;

export function parameterType(parameter: ParameterDefinition): z.ZodType {
  const { type, minimum, maximum } = parameter;
  if (type === 'boolean') return z.boolean();
  if (type === 'string') return parameter.enum ? z.enum(parameter.enum) : z.string();
  let number = type === 'integer' ? z.int() : z.number();
  if (minimum !== undefined) number = number.min(minimum);
  return maximum === undefined ? number : number.max(maximum);
}

function parameterOf(parameter: ParameterDefinition): z.ZodType {
  const { description, optional, default: fallback } = parameter;
  let type = parameterType(parameter);
  if (fallback !== undefined) type = type.default(fallback);
  else if (optional) type = type.optional();
  return description ? type.describe(description) : type;
}

/** A script may return text, `{ error }`, `{ note }`, or any other JSON. */
function resultOf(value: unknown, logs: string[]): ToolResult {
  if (value === undefined || value === null || value === '') {
    return logs.length > 0 ? { content: logs.join('\n') } : { content: '(no output)', note: true };
  }
  if (typeof value === 'string') return { content: value };
  const [[key, text] = [], other] = Object.entries(value);
  if (!other && typeof text === 'string') {
    if (key === 'error') throw new Error(text);
    if (key === 'note') return { content: text, note: true };
  }
  return { content: JSON.stringify(value) };
}

/** Files are backed up, downloaded and read by other agents. */
function refuseSecrets(operations: readonly Operation[], secrets: string[]) {
  for (const operation of secrets.length > 0 ? operations : []) {
    const data = 'data' in operation ? new TextDecoder().decode(operation.data) : '';
    const text = [operation.path, 'to' in operation ? operation.to : data].join('\n');
    if (redactText(text, secrets) !== text) throw new Error('A secret cannot be saved in a file.');
  }
}

function effectOf({ files, folder, effect, reach }: ScriptToolDefinition): Tool['effect'] {
  const place = folder ? `files in ${folder}` : 'any file';
  const granted = { none: 'No files', read: `Reads ${place}`, write: `Changes ${place}` }[files];
  const both = reach ? `${reach.replace(/\.$/, '')}. ${granted}` : granted;
  if (files !== 'write' && (effect ?? 'read') === 'read') return { kind: 'read', reach: both };
  return { kind: 'write', reversible: effect !== 'irreversible', reach: both };
}

export function scriptTool(definition: ScriptToolDefinition): Tool {
  const { name, description, script, files, folder } = definition;
  const fields = Object.entries(definition.parameters);
  return defineTool({
    name,
    description,
    parameters: z.object(Object.fromEntries(fields.map(([key, p]) => [key, parameterOf(p)]))),
    effect: effectOf(definition),
    pathArgument: definition.path_argument,
    async run(input, { session, files: source, change, signal }) {
      const within = folder ? cleanPath(folder) : undefined;
      const { value, logs, operations } = await session.sandbox.run(
        {
          source: script,
          input,
          ...(files !== 'none' && { files: { source, writable: files === 'write', within } }),
          vars: await grantedVars(session, definition.vars, signal),
          timeoutMs: definition.timeout_ms ?? DEADLINE_MS,
        },
        signal,
      );
      const result = resultOf(value, logs);
      if (definition.vars.length > 0) refuseSecrets(operations, secretsOf(session));
      await change(operations);
      return result;
    },
  });
}
