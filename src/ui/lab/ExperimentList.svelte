<script lang="ts">
  import { percent } from '../../formats/figures';
  import type { Experiment } from '../../lab/experiment';
  import { analysis } from '../../state/lab/analysis';
  import type { LabState } from '../../state/lab/lab.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';
  import FilePicker from '../kit/FilePicker.svelte';
  import { startedAt, titleOf } from './side';

  const { lab }: { lab: LabState } = $props();
  const attempt = new Attempt();

  function outcome(experiment: Experiment): string {
    const [done, planned] = [experiment.trials.length, analysis.plannedTrials(experiment)];
    if (done < planned)
      return `${lab.running?.id === experiment.id ? 'Running' : 'Stopped'}: ${done} of ${planned} runs`;
    const shares = analysis.summarise(experiment).map(({ share }) => share);
    const range = [Math.min(...shares), Math.max(...shares)].map(percent).join(' to ');
    return `${shares.length > 2 ? range : shares.map(percent).join(' and ')} solved`;
  }
</script>

<section class="stack" aria-labelledby="experiments">
  <div class="row">
    <h2 id="experiments" class="grow">Experiments</h2>
    <FilePicker
      label="Open a saved one"
      accept=".json"
      onpick={([file]) => file && attempt.run(() => lab.import(file))}
    />
  </div>
  <Failure message={attempt.error} />
  {#each lab.experiments as experiment (experiment.id)}
    <button class="card row" onclick={() => (lab.openedId = experiment.id)}>
      <span class="grow">
        <strong>{titleOf(experiment)}</strong><br />
        <span class="muted small">{startedAt(experiment)}</span>
      </span>
      <span class="badge">{outcome(experiment)}</span>
    </button>
  {:else}
    <p class="muted">
      None yet. Press Run to score the Files agent on the starter suite. Then copy the agent, change
      one thing, and compare the two.
    </p>
  {/each}
</section>

<style>
  h2.grow {
    flex-basis: auto;
  }
  .card {
    justify-content: start;
    padding-block: 0.55rem;
    text-align: left;
    overflow-wrap: anywhere;
  }
  .card .grow {
    flex-basis: 12rem;
  }
  strong {
    font-weight: 600;
  }
</style>
