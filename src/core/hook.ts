import { z } from 'zod';
import { identifier, scriptSchema, timeoutSchema } from './custom-tool';

/** Each event, and what a hook on it can do beside logging. */
export const hookEvents = {
  chat_start: 'Runs before the first message. It can only log.',
  prompt: 'Gets input.text. Denying keeps the message from the model.',
  before_tool: 'Gets input.tool and input.args. Denying stops the call.',
  after_tool: 'Gets input.tool, input.args and input.content. Denying withholds the result.',
  tool_failure: 'Gets input.tool, input.args and input.content. It can only log.',
  stop: 'Gets input.reason and input.reply. Denying sends an answer back, at most twice.',
  chat_end: 'Runs when you leave the chat. It can only log.',
};
export type HookEvent = keyof typeof hookEvents;

export const hookSchema = z.strictObject({
  on: z.enum(Object.keys(hookEvents) as HookEvent[]),
  name: z.string().max(60).optional(),
  /** For the events of a call: the tools that it watches. `*` stands for any text. */
  tool: z.string().optional(),
  script: scriptSchema,
  vars: z.array(identifier).default([]),
  timeout_ms: timeoutSchema.optional(),
});
export type Hook = z.infer<typeof hookSchema>;
