<script lang="ts">
  import { entriesOf, type Entry } from '../../core/entry';

  const { entries }: { entries: readonly Entry[] } = $props();
  const PORTION = 200;
  const audits = $derived(entriesOf(entries, 'audit'));
  let shown = $state(PORTION);
  const clock = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'medium' });
</script>

{#if audits.length === 0}
  <p class="muted">
    Nothing has been decided in this chat yet. What your rules, hooks and approvals decide is listed
    here. Add rules on the Agents page.
  </p>
{:else}
  {#if audits.length > shown}
    <button class="link" onclick={() => (shown += PORTION)}>Show earlier decisions</button>
  {/if}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll" tabindex="0" role="group" aria-label="Decisions">
    <table>
      <thead><tr><th>When</th><th>By</th><th>About</th><th>Outcome</th></tr></thead>
      <tbody>
        {#each audits.slice(-shown) as { at, by, subject, outcome }, i (i)}
          <tr>
            <td class="muted when">{clock.format(at)}</td>
            <td>{by}</td>
            <td class="subject">{subject}</td>
            <td>{outcome}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}

<style>
  table {
    width: 100%;
  }
  td {
    vertical-align: top;
  }
  .when {
    white-space: nowrap;
  }
  .subject {
    min-width: 12rem;
    overflow-wrap: anywhere;
  }
</style>
