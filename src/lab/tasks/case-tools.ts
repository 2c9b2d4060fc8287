import { z } from 'zod';
import type { JsonSchema } from '../../core/json-schema';
import { defineTool, type Tool } from '../../core/tool';
import type { CaseSpec } from './task';

const pythonTypes = new Map([
  ['dict', 'object'],
  ['float', 'number'],
  ['tuple', 'array'],
]);

function standard({ type, properties, items, ...rest }: JsonSchema): JsonSchema {
  return {
    ...(type && type !== 'any' && { type: pythonTypes.get(String(type)) ?? type }),
    ...(properties && {
      properties: Object.fromEntries(
        Object.entries(properties).map(([name, schema]) => [name, standard(schema)]),
      ),
    }),
    ...(items && { items: standard(items) }),
    ...rest,
  };
}

/** A case's functions as tools. They do nothing, since only the call is judged. */
export const caseTools = ({ functions }: CaseSpec): Tool[] =>
  functions.map(({ name, description, parameters }) =>
    defineTool({
      name,
      description,
      parameters: z.record(z.string(), z.unknown()),
      schema: { type: 'object', properties: {}, ...standard(parameters) },
      effect: { kind: 'read' },
      run: () => ({ content: 'The call was recorded.' }),
    }),
  );
