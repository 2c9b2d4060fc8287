<script lang="ts">
  import type { Cell } from '../../core/tables';
  import { counted, excerpt } from '../../core/wording';

  interface Props {
    columns: readonly string[];
    rows: readonly (readonly Cell[])[];
    label?: string;
  }

  const { columns, rows, label = 'Table' }: Props = $props();

  /** Few enough cells to lay out without a pause. */
  const CELLS_AT_ONCE = 1000;
  const MOST_COLUMNS = 100;

  const headers = $derived(columns.slice(0, MOST_COLUMNS));
  const step = $derived(Math.max(10, Math.min(100, Math.floor(CELLS_AT_ONCE / headers.length))));
  let start = $derived((void rows, 0));
  const shown = $derived(rows.slice(start, start + step));
  const numeric = $derived(
    headers.map((_, at) => {
      const cells = shown.map((row) => row[at] ?? '').filter((cell) => cell !== '');
      return (
        cells.length > 0 &&
        cells.every((cell) => typeof cell === 'number' || /^-?[\d.,]+$/.test(cell))
      );
    }),
  );

  /** A column of amounts lines up on its cents. */
  const cents = $derived(
    headers.map((_, at) => {
      const places = shown.map((row) =>
        typeof row[at] === 'number' ? String(row[at]).replace(/^-?\d+\.?/, '').length : 0,
      );
      return Math.max(...places) === 2;
    }),
  );
  const show = (cell: Cell | undefined, at: number) =>
    typeof cell === 'number' && cents[at] ? cell.toFixed(2) : excerpt(String(cell ?? ''), 500);
</script>

<div class="stack whole">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
  <div class="scroll" role="group" aria-label={label} tabindex="0">
    <table>
      <thead>
        <tr>
          {#each headers as header, at (at)}
            <th scope="col" class={{ number: numeric[at] }}>
              {header}{#if !header}<span class="visually-hidden">Column {at + 1}</span>{/if}
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each shown as row, index (index)}
          <tr>
            {#each numeric as number, at (at)}
              {const text = $derived(show(row[at], at))}
              <td class={{ number, long: text.length > 40 }}>{text}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if columns.length > headers.length}
    <span class="small muted">
      The first {MOST_COLUMNS} of {counted(columns.length, 'column')}.
    </span>
  {/if}
  {#if rows.length > step}
    <div class="row small">
      <span class="grow muted" aria-live="polite">
        {(start + 1).toLocaleString('en')} to {(start + shown.length).toLocaleString('en')} of {counted(
          rows.length,
          'row',
        )}
      </span>
      <button disabled={start === 0} onclick={() => (start -= step)}>Previous</button>
      <button disabled={start + step >= rows.length} onclick={() => (start += step)}>Next</button>
    </div>
  {/if}
</div>

<style>
  .whole {
    gap: 0.4rem;
  }
  .scroll {
    position: relative;
    max-height: var(--table-height, 20rem);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  table {
    min-width: 100%;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--panel);
  }
  th,
  td {
    white-space: nowrap;
    vertical-align: top;
  }
  tr:last-child td {
    border-bottom: 0;
  }
  .number {
    text-align: right;
  }
  .long {
    min-width: 18rem;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
