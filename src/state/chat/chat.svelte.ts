import type { ChatRecord, ChatStore } from '../../core/chat';
import type { ChatLog, Entry, EntryBody } from '../../core/entry';
import { excerpt } from '../../core/wording';
import { loadDraft, saveDraft } from './draft';

/** One open chat: its log, and what the user is about to send. */
export class Chat {
  record: ChatRecord;
  entries = $state.raw<readonly Entry[]>([]);
  /** False until it has a first entry: an empty chat is not kept. */
  stored: boolean;
  /** Sent, but not yet in the log. */
  outgoing = $state('');
  /** The next turn may look but not change. */
  planning = $state(false);
  /** Another tab is writing to it. */
  following = $state(false);
  error = $state<string>();

  #draft = $state('');
  #writing = false;
  readonly #log: Entry[] = [];
  readonly #store: ChatStore;
  readonly #onStored: () => void;

  constructor(record: ChatRecord, stored: boolean, store: ChatStore, onStored: () => void) {
    this.record = $state.raw(record);
    this.stored = $state(stored);
    this.#store = store;
    this.#onStored = onStored;
    this.#draft = loadDraft(this.#draftKey);
  }

  get #draftKey() {
    return this.stored ? this.record.id : 'new';
  }

  get draft(): string {
    return this.#draft;
  }

  set draft(text: string) {
    this.#draft = text;
    saveDraft(this.#draftKey, this.#unsent);
  }

  get #unsent() {
    return [this.outgoing, this.#draft].filter(Boolean).join('\n\n');
  }

  /** Holds a message until the log has it. A reload meanwhile finds it in the composer. */
  hold(text: string): void {
    this.outgoing = text;
    saveDraft(this.#draftKey, this.#unsent);
  }

  /** Gives a message that never reached the log back to the composer. */
  giveBack(text: string): void {
    if (text === this.outgoing) this.outgoing = '';
    if (text) this.draft = [text, this.#draft].filter(Boolean).join('\n\n');
  }

  async update(fields: Partial<ChatRecord>): Promise<void> {
    if (this.stored) await this.#store.update(this.record.id, fields);
    this.record = { ...this.record, ...fields };
    if (this.stored) this.#onStored();
  }

  /** Reads what other tabs have added, and follows along while one of them writes. */
  async follow(): Promise<void> {
    await this.#catchUp();
    const { id } = this.record;
    if (this.#writing || this.following || !(await this.#store.hasWriter(id))) return;
    if (this.#writing) return;
    this.following = true;
    void this.#store
      .writerGone(id)
      .then(() => this.#catchUp())
      .finally(() => (this.following = false));
  }

  async #catchUp() {
    const from = this.#log.length;
    const fresh = await this.#store.entries(this.record.id, from);
    fresh.forEach((entry, i) => (this.#log[from + i] ??= entry));
    if (this.#log.length > this.entries.length) this.entries = [...this.#log];
  }

  /** Runs `work` as the chat's only writer. */
  async write(work: (log: ChatLog) => Promise<unknown>, onAppend?: () => void): Promise<void> {
    // Once an append has failed, every later one fails too, so that the log never has a gap.
    let appended = Promise.resolve();
    const append = (body: EntryBody) =>
      (appended = appended.then(() => this.#append({ ...body, at: Date.now() }, onAppend)));
    this.#writing = true;
    try {
      await this.#store.asWriter(this.record.id, async () => {
        await this.#catchUp();
        await work({ entries: this.#log, append });
      });
    } finally {
      this.#writing = false;
    }
  }

  async #append(entry: Entry, onAppend?: () => void) {
    // A turn that ends before its message is logged never began, and the message goes back.
    if (this.outgoing && entry.type === 'end' && entry.reason !== 'interrupted') {
      this.error = entry.notice;
      return;
    }
    const index = this.#log.length;
    const fields: Partial<ChatRecord> = { updated: entry.at };
    if (entry.type === 'user') {
      // A new message leaves an open question unanswered for good.
      fields.question = undefined;
      if (!this.record.title) fields.title = excerpt(entry.text, 60);
    }
    if (this.stored) await this.#store.append(this.record.id, index, entry, fields);
    else {
      await this.#store.create({ ...this.record, ...fields }, [entry]);
      saveDraft(this.#draftKey, '');
      this.stored = true;
    }
    this.record = { ...this.record, ...fields };
    this.#log[index] = entry;
    this.entries = [...this.#log];
    this.hold(entry.type === 'user' ? '' : this.outgoing);
    onAppend?.();
    this.#onStored();
  }
}
