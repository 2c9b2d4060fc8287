import type { Agent } from '../../core/agent';
import { lastReply, memoryLog, type Entry, type ExitReason } from '../../core/entry';
import type { Session } from '../../core/session';
import { baseName, type Tool, type ToolContext } from '../../core/tool';

const DEEPEST = 2;
/** An agent that has one of these can see any file, so each of the others gives it nothing new. */
const READERS = ['read_file', 'search', 'grep', 'summarize', 'for_each', 'bash'];
const LOOKING = ['read_file', 'search', 'grep', 'glob', 'list_dir', 'summarize'];
/** These reach nothing outside the chat. */
const HARMLESS = ['todo', 'list_skills', 'load_skill'];

const depthOf = ({ parent }: Session): number => (parent ? 1 + depthOf(parent) : 0);

/** The agent without the tools that would let it do what its caller cannot. */
function bounded(agent: Agent, caller: Session): Agent {
  const { tools, standby = [], definition } = caller.agent;
  const own = [...tools, ...standby].map(baseName);
  const reads = own.some((name) => READERS.includes(name));
  const allowed = new Set([...own, ...HARMLESS, ...(reads ? LOOKING : [])]);
  if (depthOf(caller) + 1 >= DEEPEST) allowed.delete('delegate');
  const may = (tool: Tool) => allowed.has(baseName(tool));
  const blind = !reads && definition.aids.briefing === false;
  const aids = { ...agent.definition.aids, ...(blind && { briefing: false }) };
  return {
    ...agent,
    definition: { ...agent.definition, aids },
    tools: agent.tools.filter(may),
    standby: agent.standby?.filter(may),
  };
}

export interface Report {
  reason: ExitReason;
  answer: string;
  entries: readonly Entry[];
}

/** Finds the agent, and gives a function that runs a task under it, each time in a fresh context. */
export async function hire(name: string, { session, runTurn }: ToolContext) {
  if (!session.summon) throw new Error('There is no agent to delegate to here. Do it yourself.');
  if (depthOf(session) >= DEEPEST)
    throw new Error('This task was delegated twice. Do it yourself.');
  const summoned = await session.summon(name);
  const agent = bounded(summoned.agent, session);
  if ([...agent.tools, ...(agent.standby ?? [])].some(({ effect }) => effect.kind === 'write')) {
    // So that the call is not run a second time after a crash.
    await session.log.append({ type: 'started', tool: 'delegate' });
  }
  return async (task: string, onStep?: (tool: string) => void): Promise<Report> => {
    const log = memoryLog();
    const reason = await runTurn(
      {
        ...session,
        log,
        agent,
        model: summoned.model,
        parent: session,
        // Its tokens are not the caller's reply, and must not stream as such.
        onActivity: (activity) => activity.type === 'tool' && onStep?.(activity.name),
      },
      task,
    );
    return { reason, answer: lastReply(log.entries), entries: log.entries };
  };
}
