<script lang="ts">
  import { figure, percent, points, pValue } from '../../formats/figures';
  import type { Summary } from '../../lab/summary';
  import SetupName from './SetupName.svelte';
  import Verdict from './Verdict.svelte';

  const { summaries }: { summaries: Summary[] } = $props();
  const at = (share = 0) => `${share * 100}%`;
</script>

<section class="stack" aria-labelledby="scores">
  <h2 id="scores">Tasks solved</h2>
  <ol class="card">
    {#each summaries as { setup, tasks, solved, share, interval, comparison }, index (setup.label)}
      {const [low, high] = $derived(interval)}
      <li>
        <SetupName {index} label={setup.label} />
        {#if tasks === 0}
          <span class="muted small">Not run yet</span>
        {:else}
          <span class="score">
            <strong>{figure(solved, 1)} of {tasks}</strong>
            <span class="muted small">{percent(low)} to {percent(high)}</span>
          </span>
          <span class="track" aria-hidden="true">
            {#if index > 0}<span class="base" style:left={at(summaries[0]?.share)}></span>{/if}
            <span class="interval" style:left={at(low)} style:width={at(high - low)}></span>
            <span class="point" style:left={at(share)}></span>
          </span>
          <span class="against small">
            {#if comparison}
              <Verdict {comparison} />
              <span class="muted">
                {points(comparison.difference)} points, {pValue(comparison.p)}
              </span>
            {:else if index === 0 && summaries.length > 1}
              <span class="muted">Baseline</span>
            {/if}
          </span>
        {/if}
      </li>
    {/each}
  </ol>
  <p class="muted small">
    The band is a 95% interval for tasks like these, on a line from none to all.
    {#if summaries.length > 1}
      Each setup is tested against the first, task by task{summaries.length > 2
        ? ', allowing for the number of comparisons'
        : ''}.
    {/if}
  </p>
</section>

<style>
  ol {
    margin: 0;
    padding-block: 0.2rem;
    list-style: none;
    container-type: inline-size;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 5fr) 6.5rem minmax(0, 6fr) 11rem;
    align-items: center;
    gap: 0.25rem 1rem;
    padding: 0.55rem 0;
    font-variant-numeric: tabular-nums;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .score,
  .against {
    display: flex;
    flex-direction: column;
    align-items: end;
    line-height: 1.35;
  }
  .track {
    position: relative;
    height: 1.25rem;
    margin-inline: 0.4rem;
    border-inline: 1px solid var(--line);
    background: linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat;
  }
  .track span {
    position: absolute;
    top: 50%;
    translate: 0 -50%;
  }
  .interval {
    height: 0.55rem;
    border-radius: 1rem;
    background: color-mix(in srgb, var(--accent) 30%, transparent);
  }
  .track .point {
    width: 0.8rem;
    height: 0.8rem;
    border-radius: 50%;
    background: var(--accent);
    translate: -50% -50%;
  }
  .base {
    height: 1.6rem;
    border-left: 1px dashed var(--muted);
  }
  @container (width < 40rem) {
    li {
      grid-template-columns: minmax(0, 1fr) auto;
    }
    .track,
    .against {
      grid-column: 1 / -1;
    }
    .against {
      flex-flow: row wrap;
      align-items: baseline;
      gap: 0 0.5rem;
    }
  }
</style>
