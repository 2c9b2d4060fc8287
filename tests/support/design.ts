import { runToolByHand } from '../../src/agent/turn';
import { sandbox } from '../../src/cli/sandbox';
import { agentSchema } from '../../src/core/agent';
import { aidDescriptions } from '../../src/core/aids';
import { entriesOf } from '../../src/core/entry';
import { policySchema } from '../../src/core/policy';
import { resolveAgent } from '../../src/design/resolve';
import { builtInTools } from '../../src/tools/built-in';
import { startChat } from './chat';

export const checkers = { builtIns: builtInTools, sandbox };

/** With these off, a scripted model is asked for steps and nothing else. */
export const noAids = Object.fromEntries(Object.keys(aidDescriptions).map((aid) => [aid, false]));

export const scriptTool = (name, script, fields = {}) => ({
  kind: 'script',
  name,
  description: `Runs the ${name} script.`,
  script,
  ...fields,
});

export const onPath = (action, glob, fields = {}) => ({
  action,
  when: [{ arg: 'path', op: 'glob', value: glob }],
  ...fields,
});

/**
 * A chat with an agent made of `agent` alone, under the user's `policy`. `others` can be delegated
 * to. `run` makes one call by hand and gives its result entry.
 */
export async function chatWith(
  agent,
  { policy = {}, secrets = {}, others = [], skills = [], ...rest } = {},
) {
  const chat = await startChat(rest);
  const { session } = chat;
  const resolve = (fields) =>
    resolveAgent(agentSchema.parse({ name: 'test', aids: noAids, ...fields }), {
      builtIns: builtInTools,
      skills,
      workspace: session.workspace,
      policy: policySchema.parse(policy),
      secret: async (_, name) => secrets[name],
      callMcp: async (...call) => (await import('../../src/mcp/client')).callMcpTool(...call),
    });
  const resolved = await resolve(agent);
  session.agent = { ...resolved, tools: [...resolved.tools, ...(rest.tools ?? [])] };
  session.summon = async (name) => ({
    agent: await resolve(others.find((other) => other.name === name)),
    model: session.model,
  });
  return Object.assign(chat, {
    async run(name, args = {}, { signal = new AbortController().signal, ...options } = {}) {
      const from = chat.entries.length;
      await runToolByHand(session, name, args, signal, options);
      return entriesOf(chat.entries.slice(from), 'result')[0];
    },
    audits: () => entriesOf(chat.entries, 'audit').map(({ by, outcome }) => `${by}: ${outcome}`),
    calls: () => entriesOf(chat.entries, 'result').map(({ tool, status }) => `${tool} ${status}`),
  });
}
