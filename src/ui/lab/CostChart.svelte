<script lang="ts">
  import type { ChartConfiguration, Plugin } from 'chart.js';
  import { figure, percent } from '../../formats/figures';
  import type { Summary } from '../../lab/summary';
  import Chart from '../kit/Chart.svelte';

  interface Props {
    summaries: Summary[];
    unit: 'tokens' | 'seconds';
    cost: (summary: Summary) => number;
  }

  const { summaries, unit, cost }: Props = $props();
  const RADIUS = 10;
  const shown = $derived(summaries.filter(({ tasks }) => tasks > 0));
  const describe = (one: Summary) =>
    `${one.setup.label}: ${percent(one.share)} solved, ${figure(cost(one), unit === 'seconds' ? 1 : 0)} ${unit} a task`;

  // Colours could not tell thirty setups apart, so each point carries its setup's number.
  const numbersAndIntervals: Plugin = {
    id: 'numbers-and-intervals',
    beforeDatasetsDraw({ ctx, scales: { x, y }, data }) {
      ctx.save();
      Object.assign(ctx, { fillStyle: data.datasets[0]?.backgroundColor, globalAlpha: 0.3 });
      for (const one of shown) {
        const [low = 0, high = 0] = one.interval.map((share) => y?.getPixelForValue(share * 100));
        ctx.fillRect((x?.getPixelForValue(cost(one)) ?? 0) - 2, high, 4, low - high);
      }
      ctx.restore();
    },
    afterDatasetsDraw(chart) {
      const { ctx, canvas, data } = chart;
      canvas.style.color = 'var(--on-accent)';
      const ink = getComputedStyle(canvas).color;
      ctx.save();
      Object.assign(ctx, {
        font: '600 11px system-ui',
        textAlign: 'center',
        textBaseline: 'middle',
      });
      chart.getDatasetMeta(0).data.forEach(({ x, y }, i) => {
        // The disc is drawn again, so that where two points overlap the upper one stays legible.
        Object.assign(ctx, { fillStyle: data.datasets[0]?.backgroundColor, strokeStyle: ink });
        const disc = new Path2D();
        disc.arc(x, y, RADIUS, 0, 2 * Math.PI);
        ctx.fill(disc);
        ctx.stroke(disc);
        ctx.fillStyle = ink;
        ctx.fillText(String(summaries.findIndex((one) => one === shown[i]) + 1), x, y + 0.5);
      });
      ctx.restore();
    },
  };

  const config = $derived<ChartConfiguration>({
    type: 'scatter',
    data: {
      datasets: [
        {
          data: shown.map((one) => ({ x: cost(one), y: one.share * 100 })),
          pointRadius: RADIUS,
          pointHoverRadius: RADIUS,
          clip: false,
        },
      ],
    },
    plugins: [numbersAndIntervals],
    options: {
      layout: { padding: { top: RADIUS, right: RADIUS } },
      scales: {
        x: {
          beginAtZero: true,
          grace: '10%',
          ticks: { maxTicksLimit: 6 },
          title: { display: true, text: `${unit} a task` },
        },
        y: { min: 0, max: 100, ticks: { stepSize: 25, callback: (value) => `${value}%` } },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          displayColors: false,
          callbacks: {
            label: ({ dataIndex }) => shown.slice(dataIndex, dataIndex + 1).map(describe),
          },
        },
      },
    },
  });
  const title = $derived(`Solved against ${unit === 'tokens' ? 'tokens' : 'time'}`);
</script>

<div class="card stack">
  <h3>{title}</h3>
  <Chart {config} label="{title}. {shown.map(describe).join('. ')}" />
</div>
