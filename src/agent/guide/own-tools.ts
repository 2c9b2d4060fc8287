import type { Agent } from '../../core/agent';
import { currentTurn, entriesOf } from '../../core/entry';
import type { JsonSchema } from '../../core/json-schema';
import type { ModelProgress, ModelRequest, Reply, ToolSpec } from '../../core/model';
import type { Session } from '../../core/session';
import type { Tool } from '../../core/tool';
import { kinship, madeUp } from './own-arguments';

/** How far ahead of the model's pick, in the request's words, a tool must be to get a second draft. */
const CLEAR_LEAD = 3;

/** Neither a built-in, which the definition names or a skill brings, nor a fork of one. */
const isOwn = ({ definition, skills }: Agent, { name, base }: Tool) =>
  !base &&
  !definition.tools.includes(name) &&
  !(skills.length > 0 && /^(?:list_skills|load_skill)$/.test(name));

export function hasOwnTools({ agent }: Session): boolean {
  return agent.tools.some((tool) => isOwn(agent, tool));
}

/** An empty string is how a small model gets out of giving a value. */
function withoutBlanks({ name, schema }: Pick<ToolSpec, 'name' | 'schema'>) {
  const filled = Object.entries(schema.properties ?? {}).map(
    ([key, property]): [string, JsonSchema] =>
      property.type === 'string' && schema.required?.includes(key)
        ? [key, { minLength: 1, ...property }]
        : [key, property],
  );
  return { name, schema: { ...schema, properties: Object.fromEntries(filled) } };
}

/**
 * One step of an agent with tools of its own. Asked whether a tool fits, a small model says yes to
 * nearly anything. But a call to a tool that does not fit gives itself away: its arguments have to
 * be made up. So the call is drafted, and then held against what the chat says.
 */
export async function respondWithOwnTools(
  { log, agent, model }: Session,
  request: ModelRequest,
  signal: AbortSignal,
  onProgress?: (progress: ModelProgress) => void,
): Promise<Reply> {
  const { shape, prompt } = request;
  if (shape.kind !== 'step' || !shape.text) return model.respond(request, signal, onProgress);
  const turn = currentTurn(log.entries);
  const asked = entriesOf(turn, 'user')[0]?.text ?? '';
  const said = [prompt.system, ...prompt.messages.map(({ text }) => text)].join('\n');
  const ranked = agent.tools
    .filter((tool) => isOwn(agent, tool) && shape.calls.some(({ name }) => name === tool.name))
    .map((tool) => ({ tool, ...kinship(tool, asked) }))
    .sort((a, b) => b.score - a.score);
  const isRanked = ({ name }: { name: string }) => ranked.some(({ tool }) => tool.name === name);
  const write = (calls: typeof shape.calls, text: boolean, messages = prompt.messages) =>
    model.respond(
      {
        ...request,
        prompt: { ...prompt, messages },
        shape: {
          kind: 'step',
          calls: calls.map((call) => (isRanked(call) ? withoutBlanks(call) : call)),
          text,
        },
      },
      signal,
      onProgress,
    );
  const discard = (draft: Reply, question: string, answer: string) =>
    log.append({ type: 'decision', question, answer, usage: draft.usage });

  // Words alone may steer the first step to a tool that reads, but never to one that acts.
  const opening = entriesOf(turn, 'result').length === 0;
  const favourite = opening && ranked[0]?.tool.effect.kind === 'read' ? ranked[0] : undefined;
  const pickIn = ({ calls }: Reply) => ranked.find(({ tool }) => tool.name === calls[0]?.name);

  let reply = await write(shape.calls, !favourite?.named);
  const first = pickIn(reply);
  if (first && favourite?.named && favourite.score >= first.score + CLEAR_LEAD) {
    await discard(reply, 'Which tool does the request describe?', favourite.tool.name);
    reply = await write(
      shape.calls.filter(({ name }) => name === favourite.tool.name),
      false,
    );
  }

  const [call, tool] = [reply.calls[0], pickIn(reply)?.tool];
  if (!call || !tool || (reply.finish !== 'stop' && !opening)) return reply;
  const { needed, optional } = madeUp(call, tool, asked, said);
  if (needed.length > 0 && reply.finish !== 'aborted') {
    const missing = needed.join(', ');
    await discard(reply, `Does the chat give what ${tool.name} needs?`, `No: ${missing}`);
    const text = `${tool.name} cannot be used, because I gave no ${missing}. If it is the right tool, ask me for that. If not, answer me in one sentence.`;
    return write([], true, [...prompt.messages, { role: 'user', text }]);
  }
  if (optional.length === 0) return reply;
  const args = Object.fromEntries(
    Object.entries(call.args).filter(([name]) => !optional.includes(name)),
  );
  // The tokens as written no longer spell this call.
  return { ...reply, calls: [{ ...call, args }], verbatim: undefined };
}
