import type { Agent } from '../core/agent';
import type { Entry } from '../core/entry';
import type { Model } from '../core/model';
import { fits } from './clip';
import { headings, ledgerLines, type Line } from './ledger-lines';
import { toolName, WHOLE_CHAT } from './saved';

/** After this many lines that did not fit, lighter ones are not worth counting. */
const MOST_MISSES = 12;

function renderSection(lines: Line[]): string {
  return lines
    .map(({ text, of, section }, i) => {
      const before = lines[i - 1]?.of;
      if (!of || before?.message !== of.message) {
        return section === 'todos' || section === 'summary' ? `\n${text}` : `\n- ${text}`;
      }
      return before.position + 1 === of.position ? text : `… ${text}`;
    })
    .join('')
    .replace(/\s*\n/g, '\n')
    .trimEnd();
}

function render(lines: Line[], opening: string): string {
  const sections = Object.entries(headings).flatMap(([name, heading]) => {
    const own = lines.filter(({ section }) => section === name);
    return own.length > 0 ? [heading + renderSection(own)] : [];
  });
  return [opening, ...sections].join('\n');
}

/** What stands for the entries before `keepFrom`, within `tokens`. It is written from the whole log each time. */
export async function writeLedger(
  entries: readonly Entry[],
  keepFrom: number,
  tokens: number,
  { agent, model }: { agent: Agent; model: Pick<Model, 'count'> },
): Promise<string> {
  const reader = toolName(agent, 'read_file');
  const opening = `Notes on the earlier chat${reader ? ` (in full: ${reader} path="${WHOLE_CHAT}")` : ''}.`;
  const lines = ledgerLines(entries, keepFrom);
  const whole = render(lines, opening);
  if (await fits(whole, tokens, model)) return whole;

  const chosen: Line[] = [];
  const opened = new Set<string>();
  let left = tokens - (await model.count(opening));
  let misses = 0;
  for (const line of lines.toReversed().sort((a, b) => b.weight - a.weight)) {
    const heading = opened.has(line.section) ? '' : `\n${headings[line.section]}`;
    const cost = await model.count(`${heading}\n- ${line.text.trimEnd()}`);
    if (cost <= left) {
      chosen.push(line);
      opened.add(line.section);
      left -= cost;
    } else if (++misses === MOST_MISSES) break;
  }
  // Lines counted one by one may come to a little less than they do together.
  for (; ; chosen.pop()) {
    const kept = new Set(chosen);
    const ledger = render(
      lines.filter((line) => kept.has(line)),
      opening,
    );
    if (chosen.length === 0 || (await fits(ledger, tokens, model))) return ledger;
  }
}
