import { titleOf, type ChatMatch, type ChatRecord, type ChatStore } from '../../core/chat';
import { messageOf } from '../../core/failure';
import { fold } from '../../formats/nearest';
import { saveDraft } from './draft';
import { ChatMeter } from './meter.svelte';
import type { ChatPorts } from './ports';
import { Turns } from './turns.svelte';
import { Chat } from './chat.svelte';

const OPEN_CHAT = 'thimble-open-chat';
const DEFAULT_AGENT = 'files';

export interface Listed {
  record: ChatRecord;
  match?: ChatMatch;
}

/** Every chat, and the one that is open. */
export class ChatsState {
  active: Chat;
  /** The entry that the open chat should show, when it is not the last. */
  focus = $state<number>();
  readonly turns: Turns;
  readonly meter: ChatMeter;

  #records = $state.raw<ChatRecord[]>([]);
  #opening?: string;
  readonly #store: ChatStore;

  /** The newest version of each chat, newest first. */
  readonly list = $derived(newestOfEach(this.#records.map((record) => ({ record }))));

  constructor(store: ChatStore, ports: ChatPorts) {
    this.#store = store;
    this.active = $state.raw(this.#blank(DEFAULT_AGENT));
    this.turns = new Turns(ports);
    this.meter = new ChatMeter(ports);
    store.watch((id) => void this.refresh(id));
  }

  get busy(): boolean {
    return this.turns.run !== undefined;
  }

  /** Tokens of the reply that is being written in the open chat. */
  get writing(): number {
    const { run } = this.turns;
    const own = run?.chat === this.active && !run.progress;
    return own && run.activity?.type === 'token' ? run.activity.tokens : 0;
  }

  /** The versions of the open chat, oldest first. */
  get versions(): ChatRecord[] {
    const { thread } = this.active.record;
    return this.#records
      .filter((record) => record.thread === thread)
      .sort((a, b) => a.created - b.created);
  }

  /** Opens the chat that this tab had open, or in a new tab the latest. */
  async restore(): Promise<void> {
    this.#records = await this.#store.list();
    const id = sessionStorage.getItem(OPEN_CHAT) ?? this.list[0]?.record.id;
    if (id) await this.open(id);
  }

  /** Takes in what another tab or a restored backup has stored. */
  async refresh(changed = this.active.record.id): Promise<void> {
    this.#records = await this.#store.list();
    const chat = this.active;
    if (!chat.stored || chat.record.id !== changed) return;
    const record = this.#records.find(({ id }) => id === changed);
    if (record) {
      chat.record = record;
      await chat.follow();
    } else this.start(chat.draft);
  }

  start(draft?: string): void {
    const { stored, record } = this.active;
    const { chat: running } = this.turns.run ?? {};
    // There is one new chat, and its first message may still be waiting for the model.
    if (stored) this.#show(running?.stored === false ? running : this.#blank(record.agent));
    if (draft) this.active.draft = draft;
  }

  async open(id: string, focus?: number): Promise<void> {
    this.#opening = id;
    const record = this.#records.find((record) => record.id === id);
    let chat = [this.active, this.turns.run?.chat].find((chat) => chat?.record.id === id);
    if (!chat && record) await (chat = this.#chat(record, true)).follow();
    if (chat && this.#opening === id) this.#show(chat, focus);
  }

  /** Deletes a chat with all its versions. */
  async delete(): Promise<void> {
    const chat = this.active;
    await this.#reporting(async () => {
      await this.turns.leave(chat).catch(() => undefined);
      for (const { id } of this.versions) {
        await this.#store.asWriter(id, () => this.#store.delete(id));
        saveDraft(id, '');
      }
    });
    await this.refresh(chat.record.id);
  }

  change(fields: Pick<Partial<ChatRecord>, 'title' | 'agent'>): Promise<void> {
    return this.#reporting(() => this.active.update(fields));
  }

  /** Starts a separate chat from the entries before `end`. */
  branch(end: number): Promise<void> {
    const title = `${titleOf(this.active.record)} (branch)`;
    return this.#reporting(() => this.#fork(end, { title, thread: crypto.randomUUID() }));
  }

  /** Sends `text` in place of the message at `index`. The chat as it was is kept as a version. */
  async resend(index: number, text: string): Promise<void> {
    const from = this.active;
    const message = from.entries[index];
    if (this.busy || message?.type !== 'user') return;
    await this.#reporting(() => this.#fork(index, {}));
    if (this.active === from) from.giveBack(text);
    else {
      this.active.planning = from.planning;
      await this.turns.send(this.active, text, message.readOnly ?? from.planning);
    }
  }

  async search(query: string, signal: AbortSignal): Promise<Listed[]> {
    const matches = await this.#store.search(query, signal);
    const found = this.#records
      .map((record) => ({ record, match: matches.find(({ id }) => id === record.id) }))
      .filter(({ record, match }) => match || fold(record.title).includes(fold(query.trim())));
    return newestOfEach(found);
  }

  async #fork(end: number, fields: Partial<ChatRecord>) {
    const { record: from, entries } = this.active;
    const record = { ...newRecord(from.agent), thread: from.thread, title: from.title, ...fields };
    await this.#store.create(record, entries.slice(0, end));
    this.#list(record);
    await this.open(record.id);
  }

  async #reporting(work: () => Promise<void>) {
    const chat = this.active;
    chat.error = undefined;
    await work().catch((error: unknown) => (chat.error = messageOf(error)));
  }

  #show(chat: Chat, focus?: number) {
    if (chat !== this.active) void this.turns.leave(this.active).catch(() => undefined);
    this.#opening = undefined;
    this.active = chat;
    this.focus = focus;
    sessionStorage.setItem(OPEN_CHAT, chat.record.id);
  }

  #list(record: ChatRecord) {
    this.#records = [...this.#records.filter(({ id }) => id !== record.id), record];
  }

  #blank(agent: string) {
    return this.#chat(newRecord(agent), false);
  }

  #chat(record: ChatRecord, stored: boolean) {
    const chat: Chat = new Chat(record, stored, this.#store, () => {
      this.#list(chat.record);
      if (chat === this.active) sessionStorage.setItem(OPEN_CHAT, record.id);
    });
    return chat;
  }
}

function newRecord(agent: string): ChatRecord {
  const [id, now] = [crypto.randomUUID(), Date.now()];
  return { id, thread: id, title: '', agent, created: now, updated: now };
}

function newestOfEach(listed: Listed[]): Listed[] {
  const threads = Object.create(null) as Record<string, Listed>;
  const sorted = listed.toSorted((a, b) => b.record.updated - a.record.updated);
  return sorted.filter((item) => (threads[item.record.thread] ??= item) === item);
}
