import type { Agent } from './agent';
import type { ChatLog } from './entry';
import type { Operation } from './files';
import type { Model, ModelProgress } from './model';
import type { Sandbox } from './sandbox';
import type { Workspace } from './workspace';

export interface ApprovalRequest {
  tool: string;
  args: Record<string, unknown>;
  /** Why the user is asked, such as "Deletes 3 files". */
  reason: string;
  /** The exact change, when it is one to files. */
  operations?: readonly Operation[];
}

export interface Question {
  question: string;
  options: string[];
}

/** The person at the screen. Only they can approve. Both calls reject when `signal` aborts. */
export interface User {
  approve(request: ApprovalRequest, signal: AbortSignal): Promise<boolean>;
  /** Undefined when nobody is there to answer. */
  answer(question: Question, signal: AbortSignal): Promise<string | undefined>;
}

/** What is happening between two entries. None of it is stored. */
export type Activity =
  | ModelProgress
  | { type: 'tool'; name: string; args: Record<string, unknown> }
  | { type: 'progress'; done: number; total: number; label: string };

/** All that a turn needs. */
export interface Session {
  log: ChatLog;
  agent: Agent;
  model: Model;
  workspace: Workspace;
  sandbox: Sandbox;
  user: User;
  /** Finds an agent, and the model that it runs on, to delegate to. */
  summon?(name: string): Promise<{ agent: Agent; model: Model }>;
  /** The session that delegated to this one, whose rights bound its own. */
  parent?: Session;
  onActivity?(activity: Activity): void;
}
