import type { Agent } from '../core/agent';
import { baseName } from '../core/tool';

export interface Command {
  name: string;
  usage: string;
  description: string;
}

/** `tool` is the built-in that an agent must have, selected or on standby, for the command to work. */
export const builtInCommands: (Command & { tool?: string })[] = [
  {
    name: 'compact',
    usage: '/compact [what to keep]',
    description: 'Replace the chat so far with short notes.',
  },
  {
    name: 'remember',
    usage: '/remember TEXT',
    description: 'Keep a rule or a fact in view for the whole chat.',
  },
  { name: 'unload', usage: '/unload SKILL', description: 'Take a skill out of the context.' },
  {
    name: 'summarize',
    usage: '/summarize FILE [focus]',
    description: 'Summarise a document of any length.',
    tool: 'summarize',
  },
  {
    name: 'each',
    usage: '/each FOLDER-OR-PATTERN QUESTION [> table.csv]',
    description: 'Ask one question of many files, and collect a table.',
    tool: 'for_each',
  },
];

export const toolFor = ({ tools, standby = [] }: Agent, builtIn: string | undefined) =>
  [...tools, ...standby].find((tool) => baseName(tool) === builtIn);

/** What `/` offers in a chat with this agent. */
export const commandsFor = (agent: Agent): Command[] => [
  ...builtInCommands.filter(({ tool }) => !tool || toolFor(agent, tool)),
  ...agent.skills.map(({ name, description }) => ({
    name,
    usage: `/${name} [request]`,
    description,
  })),
];
