<script lang="ts">
  import { counted } from '../../core/wording';
  import { figure } from '../../formats/figures';
  import { analysis } from '../../state/lab/analysis';
  import type { LabState } from '../../state/lab/lab.svelte';
  import Transcript from '../chat/Transcript.svelte';
  import { trialsOf, type Side } from './side';

  const { lab, task, side }: { lab: LabState; task: string; side: Side } = $props();
  const runs = $derived(trialsOf(side).filter((trial) => trial.task === task));
  let index = $derived(
    Math.max(
      0,
      runs.findIndex(({ passed }) => !passed),
    ),
  );
  const trial = $derived(runs[index]);
</script>

<div class="stack" role="group" aria-label={side.setup.label}>
  <div class="row">
    <h3 class="grow">{side.setup.label}</h3>
    {#if runs.length > 1}
      <select aria-label="Repeat" bind:value={index}>
        {#each runs as { repeat, passed }, i (i)}
          <option value={i}>Run {repeat}: {passed ? 'solved' : 'failed'}</option>
        {/each}
      </select>
    {/if}
  </div>
  {#if trial}
    {const { passed, cause, tool, failures, calls, prefilled, generated, seconds } =
      $derived(trial)}
    <div class={['notice small', passed ? 'passed' : 'error']}>
      <strong>{passed ? 'Solved' : cause ? analysis.causeLabel(cause) : 'Failed'}</strong>
      {#if tool}<code>{tool}</code>{/if}
      · {counted(calls, 'call')} · {counted(prefilled + generated, 'token')} · {figure(seconds, 1)} s
      {#if failures.length > 0}
        <ul>
          {#each failures.slice(0, 5) as failure, i (i)}<li>{failure}</li>{/each}
          {#if failures.length > 5}<li>and {failures.length - 5} more</li>{/if}
        </ul>
      {/if}
    </div>
    {#await lab.transcript(side.experiment, trial) then entries}
      <svelte:boundary>
        {#if entries}
          <Transcript {entries} />
        {:else}
          <p class="muted">No transcript was kept for this run.</p>
        {/if}
        {#snippet failed()}<p class="notice error">This transcript is damaged.</p>{/snippet}
      </svelte:boundary>
    {/await}
  {:else}
    <p class="muted">This setup has not run the task yet.</p>
  {/if}
</div>

<style>
  .passed {
    background: var(--good-wash);
  }
  ul {
    margin: 0.25rem 0 0;
    padding-left: 1.1rem;
  }
</style>
