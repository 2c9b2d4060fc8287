import type { Entry } from './entry';
import type { Question } from './session';

export interface ChatRecord {
  id: string;
  /** Editing or retrying a message makes a new version of a chat. Its versions share a thread. */
  thread: string;
  title: string;
  /** The agent for the next turn. */
  agent: string;
  created: number;
  updated: number;
  /** What the agent is waiting to be told, kept so that the form survives a reload. */
  question?: Question;
}

export const titleOf = ({ title }: ChatRecord): string => title || 'New chat';

export interface ChatMatch {
  id: string;
  entry: number;
  excerpt: string;
}

/** Chats on disk, shared by every tab. A write resolves once it is stored, all or none. */
export interface ChatStore {
  list(): Promise<ChatRecord[]>;
  entries(id: string, from: number): Promise<Entry[]>;
  create(record: ChatRecord, entries: readonly Entry[]): Promise<void>;
  /** Fails if the chat is gone or `index` is taken. */
  append(id: string, index: number, entry: Entry, fields: Partial<ChatRecord>): Promise<void>;
  update(id: string, fields: Partial<ChatRecord>): Promise<void>;
  delete(id: string): Promise<void>;
  /** The last message that holds the words, for each chat that has one. */
  search(words: string, signal: AbortSignal): Promise<ChatMatch[]>;
  /** Runs `work` as the chat's one writer. Throws if another tab is. */
  asWriter<Result>(id: string, work: () => Promise<Result>): Promise<Result>;
  hasWriter(id: string): Promise<boolean>;
  /** Resolves when the writer has finished, or its tab is gone. */
  writerGone(id: string): Promise<void>;
  /** Calls back when another tab has changed a chat or begun to write to it. */
  watch(onChange: (id: string) => void): void;
}
