<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import { MediaQuery } from 'svelte/reactivity';

  const { config, label }: { config: ChartConfiguration; label: string } = $props();

  const dark = new MediaQuery('prefers-color-scheme: dark');
  const SERIES = ['accent', 'warning', 'muted', 'danger', 'good', 'text'];

  // A canvas cannot use the theme's variables, so the browser works each one out first.
  function themeColour(element: HTMLElement, name: string): string {
    element.style.color = `var(--${name})`;
    return getComputedStyle(element).color;
  }

  function draw(canvas: HTMLCanvasElement) {
    void dark.current;
    const { data, options, ...rest } = config;
    const datasets = data.datasets.map((dataset, index) => {
      const colour = themeColour(canvas, SERIES[index % SERIES.length] ?? 'accent');
      // chart.js patches the arrays that it is given.
      return { backgroundColor: colour, borderColor: colour, ...dataset, data: [...dataset.data] };
    });
    const drawn = import('chart.js/auto').then(({ Chart }) => {
      if (!canvas.isConnected) return;
      Chart.defaults.color = themeColour(canvas, 'muted');
      Chart.defaults.borderColor = themeColour(canvas, 'line');
      Chart.defaults.font.family = 'system-ui, sans-serif';
      return new Chart(canvas, {
        ...rest,
        data: { labels: [...(data.labels ?? [])], datasets },
        options: { animation: false, maintainAspectRatio: false, ...options },
      } as ChartConfiguration);
    });
    return () => void drawn.then((chart) => chart?.destroy());
  }
</script>

<div role="img" aria-label={label}><canvas {@attach draw}></canvas></div>

<style>
  div {
    position: relative;
    height: var(--chart-height, 15rem);
    min-width: 0;
  }
</style>
