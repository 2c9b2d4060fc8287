import type { Agent } from '../core/agent';
import type { Entry, EntryBody } from '../core/entry';
import type { Model } from '../core/model';
import { project, type Projection } from './project';

export interface Meter {
  prompt: number;
  tools: { name: string; tokens: number }[];
  skills: { name: string; tokens: number }[];
  chat: number;
  results: number;
  /** The prompt and the tools: paid at every step. */
  fixed: number;
  total: number;
}

export interface Measured extends Projection {
  meter: Meter;
  /** Tokens in each message. */
  tokens: number[];
}

/** The next prompt and what each part of it costs, from the same projection. */
export async function measure(
  entries: readonly Entry[],
  agent: Agent,
  model: Model,
): Promise<Measured> {
  const projection = project(entries, agent, model);
  const cost = await model.measure(projection.prompt);
  const meter: Meter = {
    prompt: cost.system,
    tools: projection.prompt.tools.map(({ name }, i) => ({ name, tokens: cost.tools[i] ?? 0 })),
    skills: [],
    chat: 0,
    results: 0,
    fixed: cost.tools.reduce((sum, tokens) => sum + tokens, cost.system),
    total: cost.total,
  };
  projection.sources.forEach((source, i) => {
    const tokens = cost.messages[i] ?? 0;
    if (source.part === 'skill') meter.skills.push({ name: source.name, tokens });
    else meter[source.part] += tokens;
  });
  return { ...projection, meter, tokens: cost.messages };
}

/** What the next prompt would be if `extra` were logged. */
export const measureWith = (
  entries: readonly Entry[],
  extra: EntryBody,
  agent: Agent,
  model: Model,
): Promise<Measured> => measure([...entries, { ...extra, at: 0 }], agent, model);
