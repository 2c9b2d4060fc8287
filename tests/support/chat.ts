import { runTurn } from '../../src/agent/turn';
import { loadAgent } from '../../src/cli/agent';
import { sandbox } from '../../src/cli/sandbox';
import { agentSchema } from '../../src/core/agent';
import { entriesOf, lastReply, memoryLog } from '../../src/core/entry';
import { filesAgent } from '../../src/design/bundled/files';
import { scripted } from './scripted-model';
import { memoryWorkspace } from './workspace';

/**
 * A chat on files in memory. `agent` overrides fields of the Files agent's definition, `tools` adds
 * tools, and `approve` and `answer` play the user.
 */
export async function startChat({
  files = {},
  model = scripted(),
  agent = {},
  tools = [],
  approve = () => true,
  answer = () => undefined,
} = {}) {
  const workspace = await memoryWorkspace(files);
  const loaded = await loadAgent(
    agentSchema.parse({ ...filesAgent, aids: { checks: false }, ...agent }),
    workspace,
  );
  const approvals = [];
  const session = {
    log: memoryLog(),
    agent: { ...loaded, tools: [...loaded.tools, ...tools] },
    model: await model,
    workspace,
    sandbox,
    user: {
      approve: async (request) => (approvals.push(request), approve(request)),
      answer: async (question) => answer(question),
    },
    summon: async (name) => ({ agent: await loadAgent(name, workspace), model: session.model }),
  };
  const { entries } = session.log;
  return {
    session,
    entries,
    approvals,
    send: (text, { signal = new AbortController().signal, ...options } = {}) =>
      runTurn(session, text, signal, options),
    readText: async (path) => new TextDecoder().decode(await workspace.files.read(path)),
    paths: async () =>
      (await workspace.files.list()).filter(({ kind }) => kind === 'file').map(({ path }) => path),
    get results() {
      return entriesOf(entries, 'result').map(({ content }) => content);
    },
    get reply() {
      return lastReply(entries);
    },
  };
}
