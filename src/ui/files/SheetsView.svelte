<script lang="ts">
  import { counted } from '../../core/wording';
  import { useApp } from '../../state/app';
  import { watch } from './watch.svelte';

  /** About as many cells as can be laid out without a stall. */
  const CELLS = 1500;

  const { path }: { path: string } = $props();
  const { files } = useApp();
  const sheets = watch(files, () => files.library.sheets(path));
  let index = $state(0);
  const sheet = $derived(sheets.value?.[index]);
  const width = $derived(Math.max(1, ...(sheet?.rows.map((row) => row.length) ?? [])));
  const rows = $derived(sheet?.rows.slice(0, Math.ceil(CELLS / width)) ?? []);
  const numeric = $derived(
    Array.from({ length: width }, (_, column) => /^-?[\d.,]+$/.test(String(rows.at(-1)?.[column]))),
  );
</script>

<div class="stack">
  {#if sheets.error}<p class="notice warning" role="alert">{sheets.error}</p>{/if}
  {#if sheets.value && sheets.value.length > 1}
    <label class="small">
      Sheet
      <select bind:value={index}>
        {#each sheets.value as { name }, at (at)}<option value={at}>{name}</option>{/each}
      </select>
    </label>
  {/if}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll sheet" role="group" aria-label="Table" tabindex="0">
    <table>
      <tbody>
        {#each rows as row, at (at)}
          <tr>
            {#each { length: width }, column (column)}
              <td class={{ number: numeric[column] }}>
                {String(row[column] ?? '').slice(0, 300)}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if sheet && sheet.total > rows.length}
    <span class="small muted">
      The first {rows.length} of {counted(sheet.total, 'row')}. Text shows them all.
    </span>
  {/if}
</div>

<style>
  .sheet {
    flex: 1;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
  }
  table {
    min-width: 100%;
  }
  td {
    max-width: 28rem;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  tr:first-child {
    background: var(--panel);
    font-weight: 600;
  }
  .number {
    text-align: right;
  }
</style>
