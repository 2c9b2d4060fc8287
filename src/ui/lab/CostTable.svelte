<script lang="ts">
  import { figure, percent } from '../../formats/figures';
  import type { Summary } from '../../lab/summary';
  import SetupName from './SetupName.svelte';

  const { summaries }: { summaries: Summary[] } = $props();

  const COLUMNS: Record<string, (summary: Summary) => string> = {
    Accuracy: ({ accuracy }) => (accuracy === undefined ? 'no calls' : percent(accuracy)),
    Redundant: ({ redundant }) => figure(redundant),
    Invalid: ({ invalid }) => figure(invalid),
    Errors: ({ errors }) => figure(errors),
    Fixed: ({ fixed }) => figure(fixed),
    Prefilled: ({ prefilled }) => figure(prefilled),
    Generated: ({ generated }) => figure(generated),
    Compactions: ({ compactions }) => figure(compactions),
    'Seconds a task': ({ seconds }) => seconds.toFixed(1),
  };
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="card scroll" role="region" aria-label="Calls, tokens and time" tabindex="0">
  <table>
    <thead>
      <tr class="groups muted">
        <td></td>
        <th colspan="4" scope="colgroup">Tool calls, in all</th>
        <th colspan="3" scope="colgroup">Tokens a task</th>
        <td colspan="2"></td>
      </tr>
      <tr>
        <th scope="col">Setup</th>
        {#each Object.keys(COLUMNS) as title (title)}<th scope="col">{title}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each summaries as summary, index (summary.setup.label)}
        {#if summary.tasks > 0}
          <tr>
            <th scope="row"><SetupName {index} label={summary.setup.label} /></th>
            {#each Object.entries(COLUMNS) as [title, cell] (title)}<td>{cell(summary)}</td>{/each}
          </tr>
        {/if}
      {/each}
    </tbody>
  </table>
</div>
<p class="muted small">
  Accuracy is the share of calls that were valid, new and succeeded or, where tasks name the calls
  they expect, the share of runs that made them.
</p>

<style>
  .card {
    padding-block: 0.3rem;
  }
  table {
    width: 100%;
  }
  th {
    font-weight: 500;
  }
  tr > :first-child {
    min-width: 10rem;
    padding-left: 0;
  }
  tr > :not(:first-child) {
    text-align: right;
    white-space: nowrap;
  }
  .groups > * {
    padding-bottom: 0;
    border: 0;
    font-size: 0.9em;
  }
  .groups > th:not(:first-child) {
    text-align: center;
  }
  tbody tr:last-child > * {
    border: 0;
  }
</style>
