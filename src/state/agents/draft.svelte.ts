import { agentSchema, type Agent, type AgentDefinition } from '../../core/agent';
import type { CustomTool } from '../../core/custom-tool';
import type { Tool } from '../../core/tool';
import { checkDefinition } from '../../design/check';
import { costOf, type Cost, type Measurer } from '../../design/cost';
import { buildTool } from '../../design/custom-tool';
import { dryRun } from '../../design/dry-run';
import { fromJson, readJson } from '../../design/json-source';
import { lintAgent, type Advice } from '../../design/lint';
import { parsed, problemsOf, type Problem } from '../../design/problems';
import { safetyTable, type SafetyRow } from '../../design/safety';
import { checkersOf, saveAgent } from './library';
import type { AgentsState } from './agents.svelte';

export { describeProblem, problemsOf } from '../../design/problems';

export interface Preview {
  agent: Agent;
  cost: Cost;
  /** Counted with a model's own tokenizer, not estimated. */
  countedBy?: string;
  advice: Advice[];
  safety: SafetyRow[];
}

const format = (value: unknown) => JSON.stringify(value, null, 2);

/** An agent in the editor. The form changes `value`; the JSON view changes `text`. */
export class AgentDraft {
  value: AgentDefinition;
  /** What it was when it was last saved. A new agent has none. */
  original = $state.raw<AgentDefinition>();
  problems = $state.raw<Problem[]>([]);
  /** Of the last definition that could be read. */
  preview = $state.raw<Preview>();
  builtIns = $state.raw<readonly Tool[]>([]);
  /** The JSON does not read as a definition, so the form cannot show it. */
  unreadable = $state(false);
  /** Changes when `value` is replaced, so that the form starts afresh. */
  edition = $state(0);

  #typed = $state<string>();
  #checks = 0;
  readonly #agents: AgentsState;

  constructor(agents: AgentsState, start: AgentDefinition, original?: AgentDefinition) {
    this.#agents = agents;
    this.value = $state(structuredClone(start));
    this.original = original;
  }

  get text(): string {
    return this.#typed ?? format(this.value);
  }

  set text(text: string) {
    if (text === this.text) return;
    this.#typed = text;
    try {
      this.value = parsed(agentSchema, readJson(text).value);
      this.unreadable = false;
    } catch {
      // `check` says why.
      this.unreadable = true;
    }
  }

  get dirty(): boolean {
    return this.unreadable || format(this.value) !== format(this.original);
  }

  /** Call it before the form shows again: from then on the form is the source. */
  leaveJson(): void {
    this.#typed = undefined;
  }

  async #measurer(): Promise<Measurer & { id?: string }> {
    const { models, estimator } = this.#agents.ports;
    const { current, selected } = models;
    if (current && (this.value.model ?? current.id) === current.id) return current;
    return { ...(await estimator()), window: selected?.window ?? 4096 };
  }

  /** Brings the problems, the cost and the advice up to date. Only the latest call's answer is kept. */
  async check(): Promise<void> {
    const turn = ++this.#checks;
    const { text } = this;
    const checkers = await checkersOf(this.#agents);
    this.builtIns = checkers.builtIns;
    const checking = fromJson(text, (value) => checkDefinition(value, checkers)).then(
      () => [],
      problemsOf,
    );
    const unresolved = await fromJson(text, async (value) => {
      const agent = await this.#agents.resolve(parsed(agentSchema, value));
      const model = await this.#measurer();
      const cost = await costOf(agent, model);
      if (turn !== this.#checks) return [];
      const [advice, safety] = [lintAgent(agent, cost), safetyTable(agent)];
      this.preview = { agent, cost, countedBy: model.id, advice, safety };
      return [];
    }).catch(problemsOf);
    const problems = await checking;
    if (turn === this.#checks) this.problems = problems.length > 0 ? problems : unresolved;
  }

  /** The tokens that a tool costs, or would cost if it were selected. */
  async costOfTool(choice: Tool | CustomTool): Promise<number | undefined> {
    const { preview, builtIns } = this;
    const tool = 'kind' in choice ? buildTool(choice, builtIns) : choice;
    if (!preview || !tool) return undefined;
    const { agent, cost } = preview;
    if (cost.tools.has(tool.name)) return cost.tools.get(tool.name);
    const { tools } = await costOf(
      { ...agent, tools: [...agent.tools, tool] },
      await this.#measurer(),
    );
    return tools.get(tool.name);
  }

  /** What the rules and hooks, saved or not, would make of a call. */
  async test(name: string, json: string) {
    const { sandbox, files } = this.#agents.ports;
    const args = readJson(json.trim() || '{}').value;
    if (typeof args !== 'object' || !args || Array.isArray(args)) {
      throw new Error('The arguments must be a JSON object, such as {"path": "notes.md"}.');
    }
    const checkers = await checkersOf(this.#agents);
    const agent = await this.#agents.resolve(
      await checkDefinition(readJson(this.text).value, checkers),
    );
    const setting = { agent, workspace: files.workspace, sandbox: await sandbox() };
    return dryRun(setting, { name: name.trim(), args: { ...args } });
  }

  /** False if it was refused, in which case `problems` says why and nothing was stored. */
  async save(): Promise<boolean> {
    const { text } = this;
    try {
      this.original = await fromJson(text, (value) =>
        saveAgent(this.#agents, value, this.original),
      );
    } catch (error) {
      this.#checks++;
      this.problems = problemsOf(error);
      return false;
    }
    // What was typed while it was being stored stays. A secret's value leaves the editor here.
    if (text === this.text && text !== format(this.original)) {
      this.value = structuredClone(this.original);
      this.#typed = undefined;
      this.edition++;
    }
    return true;
  }
}
