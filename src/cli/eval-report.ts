import { counted, excerpt } from '../core/wording';
import { figure, percent, points, pValue } from '../formats/figures';
import { causeLabel, diagnoses } from '../lab/diagnose';
import type { Trial } from '../lab/experiment';
import type { Comparison, Flip, Summary } from '../lab/summary';

const COLUMNS: [string, (summary: Summary) => string][] = [
  ['setup', ({ setup }) => setup.label],
  ['solved', ({ solved, tasks }) => `${figure(solved, 1)}/${tasks}`],
  ['95% interval', ({ interval }) => interval.map(percent).join(' to ')],
  ['accuracy', ({ accuracy }) => (accuracy === undefined ? '-' : percent(accuracy))],
  ...(['redundant', 'invalid', 'errors', 'stray', 'compactions'] as const).map(
    (key): (typeof COLUMNS)[number] => [key, (summary) => figure(summary[key])],
  ),
  ...(['fixed', 'prefilled', 'generated'] as const).map((key): (typeof COLUMNS)[number] => [
    key,
    (summary) => figure(summary[key]),
  ]),
  ['seconds', ({ seconds }) => seconds.toFixed(1)],
];

function table(summaries: Summary[]): string[] {
  const columns = COLUMNS.map(([title, cell], i) => {
    const cells = [title, ...summaries.map(cell)];
    const width = Math.max(...cells.map(({ length }) => length));
    return cells.map((text) => (i === 0 ? text.padEnd(width) : text.padStart(width)));
  });
  return Array.from({ length: summaries.length + 1 }, (_, row) =>
    columns.map((cells) => cells[row]).join('  '),
  );
}

export function comparisonLines(title: string, comparison: Comparison): string[] {
  const { difference, interval, p, beyondNoise, gained, lost, tasks } = comparison;
  const flips = (label: string, list: Flip[]) =>
    list.length > 0 ? [`  ${label}: ${list.map(({ task }) => task).join(', ')}`] : [];
  return [
    '',
    `${title}, on ${counted(tasks, 'task')}: ${points(difference)} points (${interval.map(points).join(' to ')}), ${pValue(p)}, ${beyondNoise ? 'more than noise' : 'could be noise'}`,
    ...flips('gained', gained),
    ...flips('lost', lost),
  ];
}

function breakdown(trials: Trial[], group: (trial: Trial) => string | undefined): string[] {
  const names = [...new Set(trials.flatMap((trial) => group(trial) ?? []))].sort();
  const parts = names.map((name) => {
    const runs = trials.filter((trial) => group(trial) === name);
    return `${name} ${runs.filter(({ passed }) => passed).length}/${runs.length}`;
  });
  return parts.length > 1 ? [`  ${parts.join(', ')}`] : [];
}

function details({ setup, trials }: Summary): string[] {
  const lines = [
    ...breakdown(trials, ({ kind }) => kind),
    ...breakdown(trials, ({ level }) => (level === undefined ? undefined : `level ${level}`)),
    ...diagnoses(trials).map(({ label, trials, tools }) => {
      const names = tools.slice(0, 4).map(({ name, count }) => `${name} ${count}`);
      return `  ${label}: ${trials.length}${names.length > 0 ? ` (${names.join(', ')})` : ''}`;
    }),
  ];
  return lines.length > 0 ? ['', setup.label, ...lines] : [];
}

export const reportLines = (summaries: Summary[]): string[] => [
  ...table(summaries),
  ...summaries.flatMap(({ setup, comparison }) =>
    comparison
      ? comparisonLines(`${setup.label} against ${summaries[0]?.setup.label}`, comparison)
      : [],
  ),
  ...summaries.flatMap(details),
];

export function trialLine({ passed, setup, task, seconds, cause, tool, failures }: Trial): string {
  const head = `${passed ? 'ok  ' : 'FAIL'} ${task} [${setup}] ${seconds.toFixed(1)} s`;
  if (!cause) return head;
  return `${head}: ${causeLabel(cause)}${tool ? ` (${tool})` : ''}. ${excerpt(failures[0] ?? '', 140)}`;
}
