<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import type { Entry } from '../../core/entry';
  import { duration } from '../../formats/figures';
  import type { Experiment } from '../../lab/experiment';
  import { analysis } from '../../state/lab/analysis';
  import type { LabState } from '../../state/lab/lab.svelte';
  import Transcript from '../chat/Transcript.svelte';

  const { lab, experiment }: { lab: LabState; experiment: Experiment } = $props();
  const done = $derived(experiment.trials.length);
  const planned = $derived(analysis.plannedTrials(experiment));
  const left = $derived(analysis.secondsLeft(experiment));
  const running = $derived(lab.running?.id === experiment.id ? lab.running : undefined);
  let watching = $state(false);
  // A turn without an end would be shown as interrupted.
  const soFar = $derived.by((): readonly Entry[] => {
    const entries = running?.entries ?? [];
    const last = entries.at(-1);
    if (!last || last.type === 'end') return entries;
    return [...entries, { type: 'end', reason: 'answered', at: last.at }];
  });
</script>

{#if lab.halted?.id === experiment.id}
  <p class="notice error" role="alert">{lab.halted.reason}</p>
{/if}
{#if done < planned}
  <div class="card stack">
    <div class="row">
      <span class="grow" role="status">
        <strong>{running ? 'Running' : 'Stopped'}:</strong>
        {done} of {planned} runs done{left === undefined ? '' : `, about ${duration(left)} left`}
      </span>
      {#if running}
        <button onclick={() => lab.stop()}><Square size={14} /> Stop</button>
      {:else if !experiment.imported}
        <button class="primary" disabled={!!lab.running} onclick={() => lab.resume(experiment)}>
          <Play size={16} /> Resume
        </button>
      {/if}
    </div>
    <progress aria-label="Runs done" max={planned} value={done}></progress>
    {#if running?.slot}
      <details bind:open={watching}>
        <summary class="small muted">
          {running.entries.length > 0 ? 'Now' : 'Getting the model ready for'}
          {running.slot.task}, with {running.slot.setup.label}
        </summary>
        {#if watching}{#key running.slot}<Transcript entries={soFar} />{/key}{/if}
      </details>
    {/if}
  </div>
{/if}

<style>
  .card {
    gap: 0.4rem;
  }
</style>
