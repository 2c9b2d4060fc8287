import { z } from 'zod';
import { aidsSchema } from './aids';
import { toolChoiceSchema } from './custom-tool';
import { hookSchema } from './hook';
import { samplingSchema } from './model';
import type { Policy } from './policy';
import { rulesSchema } from './rule';
import type { Skill } from './skill';
import type { Tool } from './tool';
import { varSchema, type Variable } from './variable';

const positive = z.int().positive();

export const agentSchema = z.strictObject({
  name: z
    .string()
    .regex(
      /^[^\s\p{Cc}](?:\P{Cc}{0,98}[^\s\p{Cc}])?$/u,
      'Give a name of up to 100 characters, with no space at either end',
    ),
  description: z.string().default(''),
  /** Left out, the agent runs on the model that the user picked. */
  model: z.string().optional(),
  context_window_tokens: z.int().min(4096).max(32768).optional(),
  sampling: samplingSchema.prefault({}),
  system_prompt: z.string().optional(),
  system_prompt_file: z.string().optional(),
  tools: z.array(toolChoiceSchema).max(200).default([]),
  /** Built-ins kept out of the prompt, for commands and aids to call. */
  standby_tools: z.array(z.string()).default([]),
  /** `*` selects every skill in the library. */
  skills: z.array(z.string()).default([]),
  /** Whether selecting a skill also selects list_skills and load_skill. */
  skill_tools: z.boolean().default(true),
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
  /** The first that matches a call decides it. */
  rules: rulesSchema.default([]),
  hooks: z.array(hookSchema).max(50).default([]),
  vars: z.array(varSchema).max(100).default([]),
  /** `steps` is for one turn; the others are summed over the chat. */
  limits: z
    .strictObject({
      steps: positive.default(20),
      tool_calls: positive.optional(),
      tokens: positive.optional(),
      seconds: z.number().positive().max(1_000_000).optional(),
      /** The deadline of one shell command or query. */
      shell_seconds: z.number().positive().max(3600).default(30),
      /** Called by the harness when a limit is reached. */
      exit_tool: z.string().optional(),
    })
    .prefault({}),
  aids: aidsSchema.default({}),
});

export type AgentDefinition = z.infer<typeof agentSchema>;

/** A definition with everything that it names looked up. */
export interface Agent {
  definition: AgentDefinition;
  systemPrompt: string;
  /** What the model is shown. */
  tools: Tool[];
  skills: Skill[];
  standby?: Tool[];
  /** The other built-ins, which only the user can call, by hand. */
  unselected?: Tool[];
  /** Selected, but denied outright by a rule. */
  denied?: Tool[];
  vars?: Variable[];
  /** The value of each secret var that has been read. */
  secrets?: Set<string>;
  /** The user's own rules and connections. */
  policy?: Policy;
  /** What was selected and had to be left out, and why. */
  notices?: string[];
}
