import type { ChartConfiguration } from 'chart.js';
import type { Rows } from '../../core/tables';
import { excerpt } from '../../core/wording';

const MOST_BARS = 24;
const MOST_SERIES = 4;
const PERIOD = /^(1[5-9]|20)\d\d(-\d\d|$)/;
const IDENTIFIER = /(^|_)(id|no|number|code|zip|phone|year|rank)$/i;

/** A chart, if the rows are figures by name (bars) or over time (a line). A list of records gets none. */
export function chartFor({
  columns,
  rows,
  total,
}: Rows): { config: ChartConfiguration; label: string } | undefined {
  const [subject, ...measures] = columns;
  const labels = rows.map(([first]) => String(first ?? '(empty)'));
  if (rows.length < 2 || rows.length < total || new Set(labels).size < labels.length) return;
  if (
    measures.length === 0 ||
    measures.length > MOST_SERIES ||
    measures.some((name) => IDENTIFIER.test(name))
  )
    return;
  if (rows.some((row) => row.slice(1).some((cell) => typeof cell === 'string'))) return;

  const series = measures.map((label, at) => ({
    label,
    data: rows.map((row) => row[at + 1] as number | null),
  }));
  const reach = ({ data }: (typeof series)[number]) =>
    Math.max(...data.map((value) => Math.abs(value ?? 0)));
  const tallest = Math.max(...series.map(reach));
  // Beside a sum, a count would be a row of slivers.
  const datasets = series.filter((each) => reach(each) > tallest / 20);
  const ordered = labels.every(
    (label, at) => PERIOD.test(label) && label >= (labels[at - 1] ?? ''),
  );
  const line = ordered && rows.length > 3;
  if (datasets.length === 0 || (!line && rows.length > MOST_BARS)) return;

  const sideways = !line && rows.length <= 12 && labels.join('').length > 30;
  const label = `${datasets.map((each) => each.label).join(', ')} by ${subject}`;
  return {
    label: `${line ? 'Line' : 'Bar'} chart of ${label}`,
    config: {
      type: line ? 'line' : 'bar',
      data: {
        labels: labels.map((text) => excerpt(text, 22)),
        datasets: datasets.map((each) => ({ ...each, maxBarThickness: 48 })),
      },
      options: {
        indexAxis: sideways ? 'y' : 'x',
        plugins: {
          legend: { display: datasets.length > 1 },
          title: { display: true, text: label },
        },
        scales: { [sideways ? 'y' : 'x']: { grid: { display: false } } },
      },
    },
  };
}
