import { z } from 'zod';
import { aidsSchema } from './aids';
import { samplingSchema } from './model';
import type { Skill } from './skill';
import type { Tool } from './tool';

const positive = z.int().positive();

export const agentSchema = z.strictObject({
  name: z.string().min(1),
  description: z.string().default(''),
  /** Left out, the agent runs on the model that the user picked. */
  model: z.string().optional(),
  context_window_tokens: z.int().min(4096).max(32768).optional(),
  sampling: samplingSchema.prefault({}),
  system_prompt: z.string().optional(),
  system_prompt_file: z.string().optional(),
  tools: z.array(z.string()).default([]),
  skills: z.array(z.string()).default([]),
  max_output_bytes: z.int().min(256).optional(),
  compact: z
    .strictObject({
      clear_tokens: positive.optional(),
      trigger_tokens: positive.optional(),
      instructions: z.string().optional(),
    })
    .prefault({}),
  /** The most items that a listing tool returns. */
  list_caps: z
    .strictObject({
      list_dir: positive.default(200),
      glob: positive.default(200),
      grep: positive.default(100),
    })
    .prefault({}),
  limits: z.strictObject({ steps: positive.default(20) }).prefault({}),
  aids: aidsSchema.default({}),
});

export type AgentDefinition = z.infer<typeof agentSchema>;

/** A definition with everything that it names looked up. */
export interface Agent {
  definition: AgentDefinition;
  systemPrompt: string;
  tools: Tool[];
  skills: Skill[];
}
