import type { Agent } from '../core/agent';
import { resolveAids } from '../core/aids';
import type { Entry, EntryOf } from '../core/entry';
import type { Message, Model, Prompt } from '../core/model';
import { budgetFor, type Budget } from './budget';
import { isAside, turnStart } from './turns';

/** Where a message of the prompt came from, and the part of the meter that it counts towards. */
type Source = { entry: number } & ({ part: 'chat' | 'results' } | { part: 'skill'; name: string });

export interface Projection {
  prompt: Prompt;
  /** One for each message. */
  sources: Source[];
  budget: Budget;
}

type Placed = [Message, Source];

const NO_RESULT = 'Error: this call was interrupted.';

/** The one function from a log to what the model is sent. Pure. */
export function project(
  entries: readonly Entry[],
  agent: Agent,
  model: Pick<Model, 'window' | 'family'>,
): Projection {
  const budget = budgetFor(model.window, agent.definition);
  const { examples } = resolveAids(agent.definition.aids, model.family);
  const placed = placeMessages(entries);
  return {
    prompt: {
      system: agent.systemPrompt,
      tools: agent.tools.map(({ name, description, schema, example }) => ({
        name,
        description,
        schema,
        ...(examples && example && { example }),
      })),
      fixedLimit: budget.fixed,
      messages: placed.map(([message]) => message),
    },
    sources: placed.map(([, source]) => source),
    budget,
  };
}

/** What later entries say about earlier ones. */
export function amendments(entries: readonly Entry[]) {
  const stubs = new Map<number, string>();
  const skills = new Map<string, number>();
  let compaction: { index: number; entry: EntryOf<'compact'> } | undefined;
  entries.forEach((entry, index) => {
    if (entry.type === 'clear') for (const stub of entry.stubs) stubs.set(stub.entry, stub.text);
    else if (entry.type === 'compact') compaction = { index, entry };
    else if (entry.type === 'skill') skills.set(entry.name, index);
    else if (entry.type === 'unload') skills.delete(entry.name);
  });
  const keepFrom = compaction?.entry.keepFrom ?? 0;
  return { stubs, loaded: new Set(skills.values()), compaction, keepFrom };
}

function placeMessages(entries: readonly Entry[]): Placed[] {
  const { stubs, loaded, compaction, keepFrom } = amendments(entries);
  const opener = turnStart(entries, keepFrom);
  const placed: Placed[] = [];
  const said = (text: string, source: Source): Placed => [{ role: 'user', text }, source];

  // Nothing may come between a call and its result, so other messages wait until all have one.
  let unanswered: Placed[] = [];
  let waiting: Placed[] = [];
  const flush = () => {
    placed.push(...unanswered, ...waiting);
    [unanswered, waiting] = [[], []];
  };
  // What the harness adds to a request goes before it: a small model attends best to what comes last.
  let request: Placed | undefined;
  const attach = (item: Placed) => {
    if (unanswered.length > 0) waiting.push(item);
    else if (request && placed.at(-1) === request) placed.splice(-1, 0, item);
    else placed.push(item);
  };

  entries.forEach((entry, index) => {
    if (index < keepFrom && !outlastsCompaction(entry, index, opener)) return;
    const stub = stubs.get(index);
    const chat: Source = { entry: index, part: 'chat' };
    const results: Source = { entry: index, part: 'results' };
    switch (entry.type) {
      case 'user':
        flush();
        placed.push((request = said(stub ?? entry.text, chat)));
        break;
      case 'briefing': {
        const text = stub ?? entry.attachments.map(({ text }) => text).join('\n\n');
        if (text) attach(said(text, results));
        break;
      }
      case 'skill':
        if (loaded.has(index) && stub !== '') {
          attach(said(stub ?? entry.text, { entry: index, part: 'skill', name: entry.name }));
        }
        break;
      case 'assistant': {
        flush();
        const { text, calls, verbatim } = entry;
        const reply = stub === undefined ? { text, calls, verbatim } : shortened(entry, stub);
        placed.push([{ role: 'assistant', ...reply }, chat]);
        unanswered = calls.map(({ name }) => [{ role: 'tool', name, text: NO_RESULT }, results]);
        break;
      }
      case 'result': {
        const call = unanswered.shift();
        if (call) placed.push([{ ...call[0], text: stub ?? entry.content }, results]);
        if (unanswered.length === 0) flush();
        break;
      }
      case 'nudge':
        flush();
        placed.push(said(stub ?? entry.text, chat));
        break;
      case 'end':
        if (isAside(entry) && request && placed.at(-1) === request) placed.pop();
        request = undefined;
        break;
    }
  });
  flush();
  if (compaction) {
    // Loaded skills change less often than the ledger, so they go first and stay in the cache.
    const first = placed.findIndex(([, { part, entry }]) => part !== 'skill' || entry > opener);
    const ledger = said(compaction.entry.ledger, { entry: compaction.index, part: 'chat' });
    placed.splice(first < 0 ? placed.length : first, 0, ledger);
  }
  return placed;
}

/** A compaction in the middle of a turn keeps the request that opened it, and that request's skill. */
export const outlastsCompaction = (entry: Entry, index: number, opener: number): boolean =>
  index === opener || (entry.type === 'skill' && (entry.by !== 'harness' || index > opener));

const LONGEST_KEPT_ARGUMENT = 200;

/** A cleared reply keeps its calls, so that they stay with their results, but not their long arguments. */
function shortened({ calls, text }: EntryOf<'assistant'>, stub: string) {
  const shorten = (value: unknown) =>
    JSON.stringify(value ?? null).length > LONGEST_KEPT_ARGUMENT ? stub : value;
  return {
    text: text.length > LONGEST_KEPT_ARGUMENT ? stub : text,
    calls: calls.map(({ name, args }) => ({
      name,
      args: Object.fromEntries(Object.entries(args).map(([key, value]) => [key, shorten(value)])),
    })),
  };
}
