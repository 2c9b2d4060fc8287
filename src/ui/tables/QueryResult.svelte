<script lang="ts">
  import type { QueryDetails, Rows } from '../../core/tables';
  import type { Details } from '../../core/tool';
  import { counted } from '../../core/wording';
  import { useApp } from '../../state/app';
  import Chart from '../kit/Chart.svelte';
  import { chartFor } from './chart-for';
  import DataTable from './DataTable.svelte';

  const { details }: { details: Details } = $props();
  const { files } = useApp();

  const result = $derived(details as QueryDetails);
  const chart = $derived(chartFor(result));
  let behindOpen = $state(false);
</script>

{#snippet table({ columns, rows, total }: Rows, label: string)}
  <DataTable {columns} {rows} {label} />
  {#if total > rows.length}
    <p class="small muted">These are the first {rows.length} of {counted(total, 'row')}.</p>
  {/if}
{/snippet}

<div class="stack result" role="group" aria-label="Query">
  <pre>{result.query}</pre>
  {#if result.notes.length > 0}
    <div class="notice warning small">
      {#each result.notes as note, index (index)}<p>{note}</p>{/each}
    </div>
  {/if}
  {#if result.total > 0}
    {@render table(result, 'Result')}
  {:else}
    <p class="muted">No rows match.</p>
  {/if}
  {#if chart}<Chart {...chart} />{/if}
  {#if result.behind && result.behind.total > 0}
    <details bind:open={behindOpen}>
      <summary class="small">{counted(result.behind.total, 'row')} behind this answer</summary>
      {#if behindOpen}
        <div class="stack result behind">
          {@render table(result.behind, 'Rows behind the answer')}
        </div>
      {/if}
    </details>
  {/if}
  {#if result.paths.length > 0}
    <div class="row small muted">
      From
      {#each result.paths as path (path)}
        <button class="quiet" onclick={() => files.open(path)}>{path}</button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .result {
    gap: 0.5rem;
  }
  .behind {
    margin-top: 0.4rem;
  }
  pre {
    padding: 0.5rem 0.7rem;
    border-radius: var(--radius);
    background: var(--panel);
  }
  p {
    margin: 0;
  }
  button {
    padding: 0.1rem;
    color: var(--accent);
    overflow-wrap: anywhere;
  }
</style>
