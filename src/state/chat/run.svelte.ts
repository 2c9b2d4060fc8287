import type { Activity, ApprovalRequest, Question, User } from '../../core/session';
import { unlessAborted } from '../../core/unless-aborted';
import type { Chat } from './chat.svelte';

interface Waiting<Request, Answer> {
  request: Request;
  reply(answer: Answer): void;
}

/** The work under way in a chat: what it is doing, and what it needs from the user. */
export class Run {
  readonly chat: Chat;
  waitingForModel = $state(false);
  activity = $state.raw<Activity>();
  /** How far a long call has come. It stays while the steps of that call come and go. */
  progress = $state.raw<Extract<Activity, { type: 'progress' }>>();
  /** The reply so far. */
  text = $state('');
  approval = $state.raw<Waiting<ApprovalRequest, boolean>>();
  question = $state.raw<Waiting<Question, string>>();
  stopping = $state(false);
  /** An answer given before the turn was taken up again, as after a reload. */
  given?: { question: string; answer: string };

  readonly user: User = {
    approve: (request, signal) => this.#approve(request, signal),
    answer: (request, signal) => this.#answer(request, signal),
  };

  readonly #stop = new AbortController();
  readonly signal = this.#stop.signal;

  constructor(chat: Chat) {
    this.chat = chat;
  }

  stop(): void {
    this.stopping = true;
    this.#stop.abort();
  }

  show(activity: Activity): void {
    if (activity.type === 'progress') this.progress = activity;
    else this.activity = activity;
    if (activity.type === 'token') this.text += activity.text;
  }

  /** An entry has taken the place of what was shown live. */
  settle(): void {
    this.activity = this.progress = undefined;
    this.text = '';
  }

  #approve(request: ApprovalRequest, signal: AbortSignal): Promise<boolean> {
    const reply = new Promise<boolean>((reply) => (this.approval = { request, reply }));
    return unlessAborted(reply, signal).finally(() => (this.approval = undefined));
  }

  async #answer(request: Question, signal: AbortSignal): Promise<string> {
    const { given, chat } = this;
    this.given = undefined;
    try {
      if (given?.question === request.question) return given.answer;
      await chat.update({ question: request });
      const reply = new Promise<string>((reply) => (this.question = { request, reply }));
      return await unlessAborted(reply, signal);
    } finally {
      this.question = undefined;
      await chat.update({ question: undefined });
    }
  }
}
