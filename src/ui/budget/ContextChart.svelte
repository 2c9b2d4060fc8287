<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import { MediaQuery } from 'svelte/reactivity';
  import type { Budget } from '../../context/budget';
  import Chart from '../kit/Chart.svelte';

  interface Props {
    /** The size of the prompt at each step. */
    sizes: number[];
    budget?: Budget;
    current: number;
    onpick: (step: number) => void;
  }

  const { sizes: all, budget, current, onpick }: Props = $props();

  /** More steps than this could not be told apart, so those around the current one are drawn. */
  const MOST = 400;
  const first = $derived(Math.max(0, Math.min(current - MOST / 2, all.length - MOST)));
  const sizes = $derived(all.slice(first, first + MOST));

  const wide = new MediaQuery('width > 600px');

  const level = (label: string, tokens: number) => ({
    label,
    data: sizes.map(() => tokens),
    borderDash: [4, 4],
    borderWidth: 1,
    pointRadius: 0,
  });

  const config: ChartConfiguration<'line'> = $derived({
    type: 'line',
    data: {
      labels: sizes.map((_, i) => String(first + i + 1)),
      datasets: [
        {
          label: 'Tokens in the prompt',
          data: sizes,
          borderWidth: 2,
          pointRadius: sizes.map((_, i) => (first + i === current ? 5 : 0)),
        },
        ...(budget ? [level('Compact', budget.compactAt), level('Clear', budget.clearAt)] : []),
      ],
    },
    options: {
      interaction: { mode: 'index', intersect: false },
      onClick: (_, [point]) => point && onpick(first + point.index),
      plugins: {
        legend: { position: 'right', display: wide.current, labels: { boxHeight: 0 } },
      },
      scales: {
        x: { grid: { display: false }, ticks: { maxTicksLimit: 10, maxRotation: 0 } },
        y: { min: 0, ticks: { maxTicksLimit: 4 } },
      },
    },
  });
</script>

<Chart
  config={config as ChartConfiguration}
  label="Tokens in the prompt at each step, from {sizes[0]} to {sizes.at(-1)}"
  --chart-height="7.5rem"
/>
