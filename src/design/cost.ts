import type { Budget } from '../context/budget';
import { project } from '../context/project';
import type { Agent } from '../core/agent';
import type { Model } from '../core/model';

export type Measurer = Pick<Model, 'window' | 'family' | 'measure' | 'render'>;

/** What an agent costs at every step, before anything is said. */
export interface Cost {
  prompt: number;
  tools: Map<string, number>;
  fixed: number;
  budget: Budget;
  /** The text that is paid for. */
  text(): Promise<string>;
}

export async function costOf(agent: Agent, model: Measurer): Promise<Cost> {
  const window = agent.definition.context_window_tokens ?? model.window;
  const { prompt, budget } = project([], agent, { window, family: model.family });
  const { system, tools, total } = await model.measure(prompt);
  const each = prompt.tools.map(({ name }, index) => [name, tools[index] ?? 0] as const);
  return {
    prompt: system,
    tools: new Map(each),
    fixed: total,
    budget,
    text: () => model.render(prompt),
  };
}
