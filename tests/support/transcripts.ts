import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf } from '../../src/core/entry';
import { seeded } from './long-chat';

export const transcriptFolder = process.env.THIMBLE_TRANSCRIPTS;

const SEED = Number(process.env.THIMBLE_SEED ?? 10);
const IN_A_PROMPT = ['user', 'briefing', 'assistant', 'result', 'nudge'];

/** The call with its arguments in the order of the schema, as the grammar has a model write them. */
function inOrder({ name, args }, tools) {
  const keys = Object.keys(tools.find((tool) => tool.name === name).schema.properties);
  return {
    name,
    args: Object.fromEntries(keys.filter((key) => key in args).map((key) => [key, args[key]])),
  };
}

/**
 * The turns in a folder of `thimble run --json` outputs, shuffled by a fixed seed: those that ended
 * in a reply and called only `tools`.
 */
export function recordedTurns(tools) {
  const random = seeded(SEED);
  const offered = ({ name, fault }) => !fault && tools.some((tool) => tool.name === name);
  const files = readdirSync(transcriptFolder).filter((name) => name.endsWith('.json'));
  return files
    .sort()
    .flatMap((file) => {
      const { entries } = JSON.parse(readFileSync(join(transcriptFolder, file), 'utf8'));
      const turns = [];
      for (const entry of entries.filter(({ type }) => IN_A_PROMPT.includes(type))) {
        if (entry.type === 'user') turns.push([]);
        turns.at(-1).push(entry);
      }
      return turns.map((entries) => ({ task: file.replace('.json', ''), entries }));
    })
    .filter(({ entries }) => {
      const steps = entriesOf(entries, 'assistant');
      return steps.at(-1)?.text && steps.every(({ calls }) => calls.every(offered));
    })
    .map(({ task, entries }) => {
      const tidy = entries.map((entry) =>
        entry.type === 'assistant'
          ? {
              ...entry,
              verbatim: undefined,
              calls: entry.calls.map((call) => inOrder(call, tools)),
            }
          : entry,
      );
      const calls = entriesOf(tidy, 'assistant').flatMap((entry) => entry.calls);
      return { task, entries: tidy, calls, order: random() };
    })
    .sort((a, b) => a.order - b.order);
}
