import type { Command } from '../../agent/commands';
import type { App } from '../../state/app';
import { loadEngine } from '../../state/chat/ports';
import { actionsFor } from '../shell/actions';

const tool = { name: 'tool', usage: '/tool NAME {json}', description: 'Run one tool by hand' };

/** The page's own commands, then the agent's and its skills. */
export async function commandsOf(app: App): Promise<Command[]> {
  const { meter, active } = app.chats;
  const own = actionsFor(app).map(({ command, label, takes = '' }) => ({
    name: command,
    usage: `/${command} ${takes}`.trim(),
    description: label,
  }));
  const agents = await Promise.all([loadEngine(), meter.agent(active.record.agent)]).then(
    ([engine, agent]) => engine.commandsFor(agent),
    // Sending a message says what is wrong with the agent; the page's commands work without it.
    () => [],
  );
  return [...own, tool, ...agents];
}
