import type { Agent } from '../../core/agent';
import type { ChatLog } from '../../core/entry';
import { messageOf } from '../../core/failure';
import type { Model } from '../../core/model';
import type { Session } from '../../core/session';
import { unlessAborted } from '../../core/unless-aborted';
import { loadEngine, type ChatPorts, type Engine } from './ports';
import { Run } from './run.svelte';
import type { Chat } from './chat.svelte';

const SMALLEST_WINDOW = 4096;

interface Job {
  needsModel: boolean;
  /** Left out, the agent that the chat is set to. */
  agent?: string;
  work(engine: Engine, session: Session, signal: AbortSignal): Promise<unknown>;
}

/** Runs the turns of every chat, one at a time, since they share one model. */
export class Turns {
  run = $state.raw<Run>();
  readonly #ports: ChatPorts;

  constructor(ports: ChatPorts) {
    this.#ports = ports;
  }

  /** If the message cannot be stored, it goes back to the composer. */
  async send(chat: Chat, text: string, readOnly = chat.planning): Promise<void> {
    const byHand = /^\/tool(\s|$)/.test(text);
    if (this.run) return chat.giveBack(text);
    chat.hold(text);
    await this.#alone(new Run(chat), {
      needsModel: !byHand,
      work(engine, session, signal) {
        if (!byHand) return engine.runTurn(session, text, signal, { readOnly });
        const { name, args } = engine.parseToolCommand(text);
        return engine.runToolByHand(session, name, args, signal, { readOnly });
      },
    });
  }

  /** Goes on with the last turn, under the agent that began it. `answer` is for its open question. */
  resume(chat: Chat, answer?: string): Promise<void> {
    const run = new Run(chat);
    const { question } = chat.record;
    if (question && answer !== undefined) run.given = { question: question.question, answer };
    const { length } = chat.entries;
    return this.#alone(run, {
      needsModel: true,
      agent: chat.entries.findLast((entry) => entry.type === 'user')?.agent,
      async work(engine, session, signal) {
        // Another tab may have finished the turn while this one waited for the model.
        if (session.log.entries.length === length) await engine.resumeTurn(session, signal);
      },
    });
  }

  unloadSkill(chat: Chat, name: string): Promise<void> {
    const work: Job['work'] = (engine, { log }) => engine.unloadSkill(log, name);
    return this.#alone(new Run(chat), { needsModel: false, work });
  }

  /** Tells the agent's hooks that the user has left the chat. */
  async leave(chat: Chat): Promise<void> {
    const hooks = this.#ports.agents.named(chat.record.agent)?.hooks ?? [];
    const atWork = this.run?.chat === chat || chat.following;
    if (atWork || !chat.stored || !hooks.some(({ on }) => on === 'chat_end')) return;
    await this.#perform(new Run(chat), {
      needsModel: false,
      work: (engine, session) => engine.endChat(session),
    });
  }

  async #alone(run: Run, job: Job) {
    if (this.run) return;
    const { chat, signal } = run;
    this.run = run;
    chat.error = undefined;
    try {
      await this.#perform(run, job);
    } catch (error) {
      if (error !== signal.reason) chat.error = messageOf(error);
    }
    chat.giveBack(chat.outgoing);
    this.run = undefined;
  }

  async #perform(run: Run, job: Job) {
    const { chat, signal } = run;
    const resolved = this.#ports.agents.resolve(job.agent ?? chat.record.agent);
    const [engine, agent] = await unlessAborted(Promise.all([loadEngine(), resolved]), signal);
    const model = job.needsModel
      ? await this.#waitForModel(run, agent)
      : this.#modelAtHand(engine, agent);
    await chat.write(
      (log) => job.work(engine, this.#session(run, log, agent, model), signal),
      () => run.settle(),
    );
  }

  #session(run: Run, log: ChatLog, agent: Agent, model: Model): Session {
    const { files, agents, sandbox } = this.#ports;
    return {
      log,
      agent,
      model,
      sandbox,
      workspace: files.workspace,
      user: run.user,
      onActivity: (activity) => run.show(activity),
      summon: async (name) => {
        const other = await agents.resolve(name);
        return { agent: other, model: other.definition.model ? await this.#acquire(other) : model };
      },
    };
  }

  #modelAtHand(engine: Engine, { definition }: Agent) {
    const { models } = this.#ports;
    const loaded = models.loaded(definition.model);
    const window = definition.context_window_tokens ?? (loaded ?? models.selected)?.window;
    if (loaded && loaded.window === window) return loaded;
    return engine.noModel(window ?? SMALLEST_WINDOW, 'Send a message first, which loads it.');
  }

  async #waitForModel(run: Run, agent: Agent) {
    run.waitingForModel = true;
    await until(() => agent.definition.model ?? this.#ports.models.selected, run.signal);
    const model = await unlessAborted(this.#acquire(agent), run.signal);
    run.waitingForModel = false;
    return model;
  }

  #acquire({ definition }: Agent) {
    return this.#ports.models.acquire(definition.model, definition.context_window_tokens);
  }
}

function until(holds: () => unknown, signal: AbortSignal): Promise<void> {
  let stop: () => void;
  const met = new Promise<void>((resolve) => {
    stop = $effect.root(() => {
      $effect(() => {
        if (holds()) resolve();
      });
    });
  });
  return unlessAborted(met, signal).finally(() => stop());
}
