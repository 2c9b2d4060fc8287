import type { AgentDefinition } from '../core/agent';
import { sum } from '../core/sum';
import { counted } from '../core/wording';
import type { Measured } from './meter';

type Named = { name: string; tokens: number }[];

const tokensIn = (parts: Named) => sum(parts, ({ tokens }) => tokens);
const largest = (parts: Named) => parts.toSorted((a, b) => b.tokens - a.tokens)[0]?.name;

/** Which part of a crowded prompt is too large, and what the user can change. */
export function diagnose({ meter, budget }: Measured, definition: AgentDefinition): string {
  const trigger = definition.compact.trigger_tokens;
  if (trigger !== undefined && trigger < budget.input * 0.6 && meter.total <= budget.input) {
    return `compact.trigger_tokens is only ${trigger.toLocaleString('en')}, and one step needs ${counted(meter.total, 'token')}. Raise it or remove it.`;
  }
  // Each part is judged against what it takes in a chat that runs well.
  const parts = [
    {
      what: 'The system prompt takes',
      tokens: meter.prompt,
      usual: budget.fixed,
      fix: 'Shorten it, or move its procedures into skills',
    },
    {
      what: 'The tools take',
      tokens: tokensIn(meter.tools),
      usual: budget.fixed,
      fix: `Select fewer (${largest(meter.tools)} is the largest)`,
    },
    {
      what: 'Loaded skills take',
      tokens: tokensIn(meter.skills),
      usual: budget.skill,
      fix: `Send /unload ${largest(meter.skills)}`,
    },
    {
      what: 'Tool results take',
      tokens: meter.results,
      usual: budget.resultTokens + budget.briefing,
      fix: 'Lower max_output_bytes, or ask about fewer files at a time',
    },
    {
      what: 'Messages and calls take',
      tokens: meter.chat,
      usual: budget.ledger + budget.recent,
      fix: 'Split the job into smaller requests',
    },
  ];
  const { what, tokens, fix } = parts.reduce((a, b) =>
    b.tokens / b.usual > a.tokens / a.usual ? b : a,
  );
  return `${what} ${tokens.toLocaleString('en')} of the ${counted(budget.input, 'token')} that fit. ${fix}, or pick a larger window.`;
}
