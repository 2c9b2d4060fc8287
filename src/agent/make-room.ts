import { oldResults, type Stub } from '../context/clearing';
import { compactionAt, leastGain, ledgerRoom, planCompaction } from '../context/compaction';
import { diagnose } from '../context/diagnosis';
import { measure, measureWith, type Measured } from '../context/meter';
import { shrinkToFit } from '../context/shrink';
import { oversizeSkills } from '../context/skill-text';
import { turnStart } from '../context/turns';
import type { Entry } from '../core/entry';
import type { Session } from '../core/session';
import { counted } from '../core/wording';
import type { Ending } from './loop';
import { summariseChat } from './summary';

const MOST_COMPACTIONS_IN_A_ROW = 3;

/** True if each of the last steps needed a compaction. A turn that is resumed starts afresh. */
function isThrashing(entries: readonly Entry[]): boolean {
  const run = entries.findLastIndex(({ type }) => type === 'user' || type === 'end');
  const story = entries
    .slice(run + 1)
    .map(({ type }) => (type === 'compact' ? 'c' : type === 'assistant' ? 's' : ''))
    .join('');
  return story.replace(/c+/g, 'c').endsWith('cs'.repeat(MOST_COMPACTIONS_IN_A_ROW));
}

const measured = ({ log, agent, model }: Session) => measure(log.entries, agent, model);

async function clear(session: Session, stubs: Stub[], before: Measured): Promise<Measured> {
  if (stubs.length === 0) return before;
  await session.log.append({ type: 'clear', stubs });
  return measured(session);
}

/** The next prompt, within the budget, or the reason why there can be none. */
export async function makeRoom(session: Session, signal: AbortSignal): Promise<Measured | Ending> {
  signal.throwIfAborted();
  const { log, agent, model } = session;
  let now = await measured(session);
  const { clearAt, compactAt, input } = now.budget;
  if (now.meter.total < clearAt) return now;
  const skills = await oversizeSkills(session, now);
  now = await clear(session, [...oldResults(log.entries, now, agent), ...skills], now);
  if (now.meter.total < compactAt) return now;

  const outOfRoom: Ending = {
    reason: 'out_of_room',
    notice: `Ran out of room. ${diagnose(now, agent.definition)}`,
  };
  if (now.meter.fixed >= input) return outOfRoom;

  let plan = await planCompaction(log.entries, now, session);
  const gain = now.meter.total - (await measureWith(log.entries, plan, agent, model)).meter.total;
  if (gain >= leastGain(now) || (gain > 0 && now.meter.total > input)) {
    if (isThrashing(log.entries)) {
      const notice = `Stopped, because the chat had to be compacted at every step. ${diagnose(now, agent.definition)}`;
      return { reason: 'thrashing', notice };
    }
    const { instructions } = agent.definition.compact;
    if (instructions) {
      await summariseChat(session, instructions, signal);
      plan = await planCompaction(log.entries, now, session);
    }
    await log.append(plan);
    now = await measured(session);
  }
  if (now.meter.total <= input) return now;

  const cuts = await shrinkToFit(log.entries, agent, model);
  if (cuts) return clear(session, cuts, now);
  // Even cut short, the last step is too large: it made dozens of calls, say.
  const bare = await compactionAt(log.entries, log.entries.length, ledgerRoom(now), session);
  const lastCuts = await shrinkToFit([...log.entries, { ...bare, at: 0 }], agent, model);
  if (!lastCuts) return outOfRoom;
  await log.append(bare);
  return clear(session, lastCuts, await measured(session));
}

/** Replaces all before the current message with a ledger, and says what that gained. */
export async function compactNow(session: Session, guidance: string, signal: AbortSignal) {
  const { log, agent, model } = session;
  const keepFrom = turnStart(log.entries);
  const earlier = log.entries.slice(0, keepFrom);
  const before = await measure(earlier, agent, model);
  const instructions = guidance || agent.definition.compact.instructions;
  if (instructions && before.tokens.length > 0) await summariseChat(session, instructions, signal);
  const plan = await compactionAt(log.entries, keepFrom, ledgerRoom(before), session);
  const closed: Entry[] = [...log.entries, { type: 'end', reason: 'answered', at: 0 }];
  const after = await measureWith(closed, plan, agent, model);
  if (after.meter.total >= before.meter.total)
    return 'The chat is already as short as its notes would be.';
  await log.append(plan);
  return `Compacted the chat from ${before.meter.total.toLocaleString('en')} to ${counted(after.meter.total, 'token')}.`;
}
