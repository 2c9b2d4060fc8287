import { z } from 'zod';
import { identifier, scriptSchema } from './custom-tool';
import type { Session } from './session';

const common = {
  name: identifier,
  description: z.string().max(300).optional(),
  /** Given only to the tools and hooks that are granted it. */
  secret: z.boolean().optional(),
};

export const varSchema = z.discriminatedUnion('kind', [
  /** The value of a secret one is stored apart from the definition. */
  z.strictObject({ ...common, kind: z.literal('literal'), value: z.string().optional() }),
  z.strictObject({ ...common, kind: z.literal('file'), path: z.string().min(1) }),
  z.strictObject({
    ...common,
    kind: z.literal('clock'),
    format: z.enum(['date', 'time', 'datetime']).optional(),
  }),
  z.strictObject({ ...common, kind: z.literal('script'), script: scriptSchema }),
]);
export type VarDefinition = z.infer<typeof varSchema>;

export interface Variable {
  name: string;
  description: string;
  secret: boolean;
  read(session: Session, signal: AbortSignal): Promise<string>;
}

/** The values of the vars that a tool or hook was granted. */
export async function grantedVars(session: Session, names: readonly string[], signal: AbortSignal) {
  const values: Record<string, string> = {};
  for (const variable of session.agent.vars ?? []) {
    if (names.includes(variable.name)) values[variable.name] = await variable.read(session, signal);
  }
  return values;
}
