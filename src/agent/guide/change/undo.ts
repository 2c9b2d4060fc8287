import { turnStart } from '../../../context/turns';
import { entriesOf, type EntryOf } from '../../../core/entry';
import type { Call } from '../../../core/model';
import type { Outcome, Recipe } from '../guide';
import { wordsIn } from '../spans';

/** A longer message says more than "take that back". */
const LONGEST_REQUEST = 8;

function opposite({ tool, args, changes = [] }: EntryOf<'result'>): Call[] | undefined {
  if (changes.every(({ from }) => from)) {
    return changes.map(({ path, from }) => ({ name: 'move_file', args: { path, to: from } }));
  }
  if (tool === 'write_file' && args.mode === 'append' && changes[0]?.kind === 'edited')
    return [
      {
        name: 'edit_file',
        args: { path: args.path, old_string: `\n${String(args.content)}`, new_string: '' },
      },
    ];
  if (tool !== 'edit_file' || args.replace_all || !args.new_string) return undefined;
  return [
    { name: tool, args: { ...args, old_string: args.new_string, new_string: args.old_string } },
  ];
}

/** Takes back the moves, additions and single edits of the last turn that changed anything. */
export const undo: Recipe = async (guide) => {
  if (wordsIn(guide.request).length > LONGEST_REQUEST) return undefined;
  const { entries } = guide.session.log;
  const last = entries.findLastIndex((entry) => entry.type === 'result' && entry.changes?.length);
  if (last < 0) return guide.reply('Nothing has been changed in this chat.');
  const results = entriesOf(entries.slice(turnStart(entries, last), last + 1), 'result');
  const steps = results.filter(({ changes }) => changes?.length).map(opposite);
  if (steps.includes(undefined)) {
    return guide.reply(
      'I changed nothing. To take that back, press Undo under the change.',
      'gave_up',
    );
  }
  const outcomes: Outcome[] = [];
  for (const { name, args } of steps.flatMap((calls) => calls ?? []).reverse()) {
    outcomes.push(await guide.call(name, args));
  }
  return guide.report(outcomes);
};
