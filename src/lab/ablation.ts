import type { Agent } from '../core/agent';
import { resolveAids } from '../core/aids';
import type { Setup } from './experiment';

export const ABLATION_KINDS = ['aid', 'description', 'example'] as const;

/** One aid, or one tool's description or example. */
export interface Ablation {
  kind: (typeof ABLATION_KINDS)[number];
  name: string;
}

/** The parts that are on for this agent and model, and so can be switched off. */
export function ablationsOf({ definition, tools }: Agent, family: string): Ablation[] {
  const aids = resolveAids(definition.aids, family);
  const named = (kind: Ablation['kind'], names: string[]) => names.map((name) => ({ kind, name }));
  const toolsWith = (part: 'description' | 'example') =>
    tools.filter((tool) => tool[part]).map(({ name }) => name);
  return [
    ...named(
      'aid',
      Object.entries(aids).flatMap(([name, on]) => (on ? [name] : [])),
    ),
    ...named('description', toolsWith('description')),
    ...named('example', aids.examples ? toolsWith('example') : []),
  ];
}

/** The setup itself, then the same with each part switched off in turn. */
export const ablate = (setup: Setup, ablations: Ablation[]): Setup[] => [
  setup,
  ...ablations.map((without) => ({
    ...setup,
    label: `${setup.label} without ${without.name}${without.kind === 'aid' ? '' : `'s ${without.kind}`}`,
    without,
  })),
];

export function switchOff(agent: Agent, without: Ablation | undefined): Agent {
  if (!without) return agent;
  const { definition, tools } = agent;
  if (without.kind === 'aid') {
    const aids = { ...definition.aids, [without.name]: false };
    return { ...agent, definition: { ...definition, aids } };
  }
  const blank = without.kind === 'description' ? { description: '' } : { example: undefined };
  return {
    ...agent,
    tools: tools.map((tool) => (tool.name === without.name ? { ...tool, ...blank } : tool)),
  };
}
