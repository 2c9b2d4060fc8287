import type { ModelRequest, Prompt, PromptCost, ToolSpec } from '../../core/model';
import { sum } from '../../core/sum';
import { cautiousCount } from '../../core/token-estimate';
import { asFunction, wordings } from '../dialects/signatures';

/** About what a chat template spends around each message. */
const FRAME_TOKENS = 6;

const toolCost = (tool: ToolSpec) => cautiousCount(JSON.stringify(asFunction(tool).function));

/** The tools, with their examples if those fit. */
export function declaredTools({ system, tools, fixedLimit }: Prompt): ToolSpec[] {
  const fits = (worded: ToolSpec[]) =>
    cautiousCount(system) + sum(worded.map(toolCost)) <= fixedLimit;
  return wordings(tools).find(fits) ?? tools;
}

export function chatMessages({ system, messages }: Prompt) {
  // Some servers take only ids of nine letters or digits.
  const idOf = (index: number) => `call${String(index).padStart(5, '0')}`;
  return [
    ...(system ? [{ role: 'system' as const, content: system }] : []),
    ...messages.map((message, index) => {
      const { role, text: content } = message;
      if (role === 'user') return { role, content };
      if (role === 'tool') return { role, content, tool_call_id: idOf(index) };
      const tool_calls = message.calls.map(({ name, args }, place) => ({
        id: idOf(index + 1 + place),
        type: 'function' as const,
        function: { name: name || 'unknown', arguments: JSON.stringify(args) },
      }));
      return { role, content, ...(tool_calls.length ? { tool_calls } : {}) };
    }),
  ];
}

/** Such a server shows neither its tokenizer nor its template, so this errs on the high side. */
export function estimate(prompt: Prompt): PromptCost {
  const system = cautiousCount(prompt.system) + 2 * FRAME_TOKENS;
  const tools = declaredTools(prompt).map(toolCost);
  const messages = prompt.messages.map((message) => {
    const calls = message.role === 'assistant' && message.calls.length ? message.calls : undefined;
    return cautiousCount(message.text + (JSON.stringify(calls) ?? '')) + FRAME_TOKENS;
  });
  return { system, tools, messages, total: system + sum(tools) + sum(messages) };
}

/** A server cannot be held to a shape or a lead, so it is asked for them in words. */
export function withInstruction({ prompt, shape, lead }: ModelRequest): Prompt {
  const asked = [
    shape.kind !== 'step' && lead && `Give only the words that come after: ${lead}`,
    shape.kind === 'choice' && `Reply with exactly one of these:\n${shape.options.join('\n')}`,
  ].filter(Boolean);
  if (!asked.length) return prompt;
  const last = prompt.messages.at(-1);
  const earlier = last?.role === 'user' ? prompt.messages.slice(0, -1) : prompt.messages;
  const text = [...(last?.role === 'user' ? [last.text] : []), ...asked].join('\n\n');
  return { ...prompt, messages: [...earlier, { role: 'user', text }] };
}
