<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Download from '@lucide/svelte/icons/download';
  import { counted } from '../../core/wording';
  import type { Experiment } from '../../lab/experiment';
  import { analysis } from '../../state/lab/analysis';
  import type { LabState } from '../../state/lab/lab.svelte';
  import { download } from '../kit/download';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';
  import CostChart from './CostChart.svelte';
  import CostTable from './CostTable.svelte';
  import DeleteButton from './DeleteButton.svelte';
  import Diagnosis from './Diagnosis.svelte';
  import Flips from './Flips.svelte';
  import Progress from './Progress.svelte';
  import Scores from './Scores.svelte';
  import { startedAt, titleOf, type Side } from './side';
  import TaskGrid from './TaskGrid.svelte';
  import Transcripts from './Transcripts.svelte';

  const { lab, experiment }: { lab: LabState; experiment: Experiment } = $props();
  const attempt = new Attempt();
  const summaries = $derived(analysis.summarise(experiment));
  const fileName = $derived(
    `${experiment.suite}-${new Date(experiment.started).toISOString().slice(0, 10)}`,
  );
  let reading = $state.raw<{ task: string; sides: Side[] }>();

  const onread = (task: string, sides: Side[]) => (reading = { task, sides });
  const arrive = (heading: HTMLElement) => heading.focus();
</script>

<header class="stack">
  <div class="row small">
    <button class="quiet" onclick={() => (lab.openedId = undefined)}>
      <ArrowLeft size={16} /> Lab
    </button>
    <span class="grow"></span>
    <button
      aria-label="Export as JSON"
      onclick={() =>
        attempt.run(async () => download(`${fileName}.json`, await lab.toJson(experiment)))}
    >
      <Download size={16} /> JSON
    </button>
    <button
      aria-label="Export as CSV"
      onclick={() => download(`${fileName}.csv`, lab.toCsv(experiment))}
    >
      <Download size={16} /> CSV
    </button>
    <DeleteButton
      what="this experiment"
      disabled={lab.running?.id === experiment.id}
      ondelete={() => attempt.run(() => lab.remove(experiment))}
    />
  </div>
  <h1 tabindex="-1" {@attach arrive}>{titleOf(experiment)}</h1>
  <p class="muted small">
    {startedAt(experiment)} · {counted(experiment.tasks.length, 'task')}
    {#if experiment.repeats > 1}· {experiment.repeats} repeats{/if}
    · {[...new Set(experiment.setups.map(({ model }) => model))].join(', ')}
  </p>
  <Failure message={attempt.error} />
  <Progress {lab} {experiment} />
</header>

{#if experiment.trials.length > 0}
  <Scores {summaries} />
  <Flips {lab} {experiment} {onread} />
  <section class="stack" aria-labelledby="costs">
    <h2 id="costs">What it cost</h2>
    <div class="charts">
      <CostChart
        {summaries}
        unit="tokens"
        cost={({ prefilled, generated }) => prefilled + generated}
      />
      <CostChart {summaries} unit="seconds" cost={({ seconds }) => seconds} />
    </div>
    <CostTable {summaries} />
  </section>
  <Diagnosis {experiment} {onread} />
  <TaskGrid {experiment} {onread} />
{/if}
{#if reading}<Transcripts {lab} {...reading} onclose={() => (reading = undefined)} />{/if}

<style>
  header {
    gap: 0.5rem;
  }
  .row {
    gap: 0.3rem;
  }
  h1:focus-visible {
    outline: none;
  }
  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 0.75rem;
  }
</style>
