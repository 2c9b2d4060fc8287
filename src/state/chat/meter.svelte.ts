import { untrack } from 'svelte';
import type { Budget } from '../../context/budget';
import type { Measured, Meter } from '../../context/meter';
import type { Agent } from '../../core/agent';
import { entriesOf, type Entry } from '../../core/entry';
import { messageOf } from '../../core/failure';
import type { Model } from '../../core/model';
import type { Tool } from '../../core/tool';
import { loadEngine, type ChatPorts } from './ports';
import { ChatWarmer } from './warmer';
import type { Chat } from './chat.svelte';

/** A draft with more characters than this for each token of the window cannot fit, and is not counted. */
const HOPELESS = 8;

export interface Reading {
  meter: Meter;
  budget: Budget;
  /** What the message in the composer would add. It is part of `meter.chat`. */
  draft: number;
  /** The message is too long to send as it is. */
  oversized: boolean;
  notices: string[];
}

export interface Inspection {
  index?: number;
  text: string;
  meter: Meter;
  budget: Budget;
  /** The model that answered at that step, if it is not the one that rebuilt the text. */
  otherModel?: string;
}

interface Wanted {
  entries: readonly Entry[];
  draft: string;
  agent: Promise<Agent>;
  model: Model;
}

/** What the next prompt costs, kept current while the user types and the agent works. */
export class ChatMeter {
  reading = $state.raw<Reading>();
  problem = $state<string>();

  readonly #ports: ChatPorts;
  readonly #warmer: ChatWarmer;
  #wanted?: Wanted;
  #measuring = false;
  #last?: Wanted & { base: Measured };

  /** Agents by name, forgotten whenever anything that they are made of changes. */
  readonly #agents = $derived.by(() => {
    void this.#ingredients;
    return Object.create(null) as Record<string, Promise<Agent>>;
  });

  /** As text, because resolving an agent reads the same definitions into new objects. */
  readonly #ingredients = $derived.by(() => {
    const { agents, skills, files } = this.#ports;
    const paths = agents.definitions.flatMap((agent) => agent.system_prompt_file ?? []);
    const prompts = paths.map((path) => files.entries.find((file) => file.path === path)?.version);
    const catalogue = skills.all.map(({ name, description }) => [name, description]);
    return JSON.stringify([agents.definitions, agents.policy, catalogue, prompts]);
  });

  constructor(ports: ChatPorts) {
    this.#ports = ports;
    this.#warmer = new ChatWarmer(ports);
  }

  agent(name: string): Promise<Agent> {
    return (this.#agents[name] ??= untrack(() => this.#ports.agents.resolve(name)));
  }

  /** Every tool that a call under this agent can name. Of a deleted agent, the built-ins remain. */
  async tools(name: string): Promise<Tool[]> {
    const agent = await this.agent(name).catch(() => undefined);
    if (!agent) return [...(await this.#ports.agents.ports.builtIns())];
    return [agent.tools, agent.standby, agent.unselected].flatMap((tools) => tools ?? []);
  }

  /** The model that the agent runs on, if it is loaded. */
  modelOf(agent: string): Model | undefined {
    const { agents, models } = this.#ports;
    return models.loaded(agents.named(agent)?.model);
  }

  /** Call it in an effect. Only the latest state is measured, so a burst of keys costs two counts. */
  track(chat: Chat, idle: boolean): void {
    const model = this.modelOf(chat.record.agent);
    const { entries, draft, outgoing } = chat;
    if (!model) {
      this.#wanted = this.reading = undefined;
      return this.#warmer.stop();
    }
    const agent = this.agent(chat.record.agent);
    this.#wanted = { entries, draft: outgoing || draft, agent, model };
    void this.#measureLatest();
    if (idle) this.#warmer.track({ ...this.#wanted, readOnly: chat.planning });
    else this.#warmer.stop();
  }

  /** The prompt that the reply at `index` answered, or the next one. */
  async inspect(chat: Chat, index?: number): Promise<Inspection | undefined> {
    const entries = chat.entries.slice(0, index);
    const message = index === undefined ? undefined : entriesOf(entries, 'user').at(-1);
    const model = this.#ports.models.loaded(message?.model) ?? this.modelOf(chat.record.agent);
    if (!model) return undefined;
    const agent = await this.agent(message?.agent ?? chat.record.agent);
    const { prompt, meter, budget } = await (await loadEngine()).measure(entries, agent, model);
    const otherModel = message?.model === model.id ? undefined : message?.model;
    return { index, text: await model.render(prompt), meter, budget, otherModel };
  }

  async #measureLatest() {
    if (this.#measuring) return;
    this.#measuring = true;
    for (let done; this.#wanted && this.#wanted !== done;) {
      done = this.#wanted;
      try {
        const reading = await this.#measure(done);
        if (this.#wanted) [this.reading, this.problem] = [reading, undefined];
      } catch (error) {
        [this.reading, this.problem] = [undefined, messageOf(error)];
      }
    }
    this.#measuring = false;
  }

  async #measure(wanted: Wanted): Promise<Reading> {
    const { entries, draft, model } = wanted;
    const [{ measure }, agent] = await Promise.all([loadEngine(), wanted.agent]);
    const last = this.#last;
    const same = last?.entries === entries && last.model === model && last.agent === wanted.agent;
    const base = same ? last.base : await measure(entries, agent, model);
    this.#last = { ...wanted, base };
    const reading = { ...base, draft: 0, oversized: false, notices: agent.notices ?? [] };
    if (!draft.trim() || draft.startsWith('/')) return reading;
    if (draft.length > model.window * HOPELESS) return { ...reading, oversized: true };
    const message = { type: 'user', text: draft, turn: '', agent: '', model: '', at: 0 } as const;
    const { meter } = await measure([...entries, message], agent, model);
    const added = meter.total - base.meter.total;
    return added > base.budget.input - meter.fixed
      ? { ...reading, oversized: true }
      : { ...reading, meter, draft: added };
  }
}
