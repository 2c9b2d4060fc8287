import { budgetFor } from '../context/budget';
import { clip, clipEnd } from '../context/clip';
import { freshContext, wholeSentences } from '../context/fresh';
import { SUMMARY } from '../context/ledger-lines';
import { amendments } from '../context/project';
import { transcript } from '../context/saved';
import { entriesOf } from '../core/entry';
import { messageOf } from '../core/failure';
import type { Session } from '../core/session';

/** Logs a short summary by the model, which ledgers then carry. If it fails, they do without. */
export async function summariseChat(session: Session, instructions: string, signal: AbortSignal) {
  const { log, agent, model } = session;
  const budget = budgetFor(model.window, agent.definition);
  const maxTokens = Math.min(400, Math.floor(budget.ledger / 6));
  try {
    const previous = entriesOf(log.entries, 'decision').findLast((it) => it.question === SUMMARY);
    const from = amendments(log.entries).keepFrom;
    const chat = transcript(log.entries, { from, resultLength: 400 });
    const text = [
      previous && `Summary of what came before: ${await clip(previous.answer, maxTokens, model)}`,
      await clipEnd(chat, Math.floor(budget.input * 0.6), model),
      `Summarise this chat in a few sentences. ${await clip(instructions, budget.fixed, model)}`,
    ]
      .filter(Boolean)
      .join('\n\n');
    const context = freshContext(session, signal);
    const system = 'You summarise chats, keeping names and figures exact.';
    const answer = wholeSentences(await context.ask({ system, text, maxTokens }));
    if (answer)
      await log.append({ type: 'decision', question: SUMMARY, answer, usage: context.usage });
  } catch (error) {
    signal.throwIfAborted();
    const outcome = `left out: ${messageOf(error)}`;
    await log.append({ type: 'audit', by: 'compaction', subject: SUMMARY, outcome });
  }
}
