import { currentTurn, entriesOf, lastReply, type Entry, type ExitReason } from '../core/entry';
import type { Tool } from '../core/tool';
import type { Trial } from './experiment';
import type { Verdict } from './judge/verdict';
import { hasFailed, redundantCalls } from './metrics';

const causes = {
  wrong_tool: {
    label: 'Wrong tool',
    advice:
      'Say in the description when to use the tool and when not to, or merge tools that overlap.',
  },
  bad_argument: {
    label: 'Bad argument',
    advice: 'Describe the parameter, narrow its type, add an example, or put the fix in the error.',
  },
  repeat: {
    label: 'Repeated a call',
    advice: 'Make the result say plainly that the work is done, or what to do next.',
  },
  out_of_room: {
    label: 'Ran out of room',
    advice: 'Have the tool return less, lower max_output_bytes, or use a larger window.',
  },
  false_claim: {
    label: 'Claimed a change that did not happen',
    advice: 'Turn on the checks aid, and make the error say that nothing was changed.',
  },
  no_call: {
    label: 'Did not use a tool',
    advice: 'Describe the tool in the words that people ask in, or add an example of it.',
  },
  wrong_answer: {
    label: 'Wrong answer',
    advice:
      'See whether the right fact was in a result or attachment. If it was, return less around it.',
  },
  unfinished: {
    label: 'Did not finish',
    advice: 'It gave up, asked back or reached a limit. Let one call do more of the job.',
  },
  model_failed: {
    label: 'The model failed',
    advice: 'This is no fault of the design. The end of the transcript has the error.',
  },
};
export type Cause = keyof typeof causes;
export const CAUSES = Object.keys(causes) as Cause[];

export const causeLabel = (cause: Cause): string => causes[cause].label;

/** The likeliest cause of a failure, from the log and the verdict alone. No wording is interpreted. */
export function diagnose(
  entries: readonly Entry[],
  ended: ExitReason,
  verdict: Verdict,
  tools: readonly Tool[],
): { cause: Cause; tool?: string } {
  const results = entriesOf(entries, 'result');
  const turn = entriesOf(currentTurn(entries), 'result');
  const changed = results.filter(({ changes }) => changes?.length);
  const refused = turn.findLast(
    (result, i) =>
      hasFailed(result) &&
      !turn.slice(i).some((later) => later.tool === result.tool && !hasFailed(later)),
  );
  const repeated = redundantCalls(entries).at(-1);

  if (ended === 'model_failed') return { cause: 'model_failed' };
  if (ended === 'out_of_room' || ended === 'thrashing' || ended === 'cut_off') {
    const largest = results.toSorted((a, b) => b.content.length - a.content.length)[0];
    return { cause: 'out_of_room', tool: largest?.tool };
  }
  if (ended === 'repeating') return { cause: 'repeat', tool: (repeated ?? turn.at(-1))?.tool };
  if (verdict.fault) return verdict.fault;

  const [stray] = verdict.strayChanges ?? [];
  if (stray !== undefined) {
    const culprit = changed.find(({ changes = [] }) =>
      changes.some(({ path, from }) => path === stray || from === stray),
    );
    const cause = verdict.filesWrong ? 'bad_argument' : 'wrong_tool';
    return { cause, tool: (culprit ?? changed.at(-1))?.tool };
  }
  const askedBack = /[?？؟]\s*$/.test(lastReply(entries));
  if (verdict.filesWrong && changed.length === 0 && ended === 'answered' && !askedBack)
    return { cause: 'false_claim', tool: refused?.tool };
  if (repeated && ended !== 'answered') return { cause: 'repeat', tool: repeated.tool };
  if (refused) {
    const exists = tools.some(({ name }) => name === refused.tool);
    return { cause: exists ? 'bad_argument' : 'wrong_tool', tool: refused.tool };
  }
  if (verdict.filesWrong && changed.length > 0)
    return { cause: 'bad_argument', tool: changed.at(-1)?.tool };
  if (repeated) return { cause: 'repeat', tool: repeated.tool };
  if (ended !== 'answered' || verdict.filesWrong)
    return { cause: 'unfinished', tool: turn.at(-1)?.tool };
  return { cause: 'wrong_answer', tool: turn.at(-1)?.tool };
}

export interface Diagnosis {
  cause: Cause;
  label: string;
  advice: string;
  trials: Trial[];
  /** Most often at fault first. */
  tools: { name: string; count: number }[];
}

/** Failed runs by cause, the commonest first. */
export function diagnoses(all: readonly Trial[]): Diagnosis[] {
  return CAUSES.map((cause) => {
    const trials = all.filter((trial) => trial.cause === cause);
    const tools = [...new Set(trials.flatMap(({ tool }) => tool ?? []))]
      .map((name) => ({ name, count: trials.filter(({ tool }) => tool === name).length }))
      .sort((a, b) => b.count - a.count);
    return { cause, ...causes[cause], trials, tools };
  })
    .filter(({ trials }) => trials.length > 0)
    .sort((a, b) => b.trials.length - a.trials.length);
}
