<script lang="ts">
  import type { Experiment } from '../../lab/experiment';
  import { analysis } from '../../state/lab/analysis';
  import { trialsOf, type Side } from './side';
  import TaskChips from './TaskChips.svelte';

  interface Props {
    experiment: Experiment;
    onread: (task: string, sides: Side[]) => void;
  }

  const { experiment, onread }: Props = $props();
  let index = $state(0);
  const setup = $derived(experiment.setups[index]);
</script>

{#if setup}
  {const side = $derived({ experiment, setup })}
  {const trials = $derived(trialsOf(side))}
  {const groups = $derived(analysis.diagnoses(trials))}
  <section class="stack" aria-labelledby="diagnosis">
    <div class="row">
      <h2 id="diagnosis">Why tasks failed</h2>
      {#if experiment.setups.length > 1}
        <select aria-label="Setup to diagnose" bind:value={index}>
          {#each experiment.setups as { label }, i (label)}<option value={i}>{label}</option>{/each}
        </select>
      {/if}
    </div>
    {#each groups as { cause, label, advice, tools, trials: failed } (cause)}
      <div class="card cause">
        <div class="stack">
          <h3><span class="muted">{failed.length} ×</span> {label}</h3>
          <span class="bar" style:width="{(100 * failed.length) / (groups[0]?.trials.length ?? 1)}%"
          ></span>
          {#if tools.length > 0}
            <p class="small">
              Tool to fix:
              {#each tools.slice(0, 3) as { name, count } (name)}
                <span class="tool"><code>{name}</code> <span class="muted">({count})</span></span>
              {/each}
            </p>
          {/if}
        </div>
        <div class="stack">
          <p class="muted small">{advice}</p>
          <TaskChips
            tasks={[...new Set(failed.map(({ task }) => task))]}
            onpick={(task) => onread(task, [side])}
          />
        </div>
      </div>
    {:else}
      <p class="muted">
        {trials.length > 0
          ? 'Nothing failed. Harder tasks would tell you more.'
          : 'This setup has not run yet.'}
      </p>
    {/each}
  </section>
{/if}

<style>
  .row {
    justify-content: space-between;
  }
  .cause {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.5rem;
  }
  .cause > div {
    flex: 1 1 13rem;
    gap: 0.4rem;
  }
  .cause > div + div {
    flex: 3 1 20rem;
  }
  .bar {
    height: 0.35rem;
    border-radius: 1rem;
    background: var(--danger);
  }
  .tool {
    margin-right: 0.5rem;
  }
</style>
