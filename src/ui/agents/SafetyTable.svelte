<script lang="ts">
  import type { SafetyRow } from '../../design/safety';

  const { rows }: { rows: SafetyRow[] } = $props();
</script>

{#if rows.length === 0}
  <p class="muted">No tool is selected. Pick some under Tools.</p>
{:else}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll" role="group" aria-label="Table of tools" tabindex="0">
    <table>
      <thead>
        <tr><th>Tool</th><th>Effect</th><th>Reversible</th><th>Blast radius</th><th>Gate</th></tr>
      </thead>
      <tbody>
        {#each rows as { name, writes, reversible, reach, gates, ungated }, index (index)}
          <tr class={{ error: ungated }}>
            <th scope="row"><code>{name}</code></th>
            <td>{writes ? 'Write' : 'Read'}</td>
            <td>{writes ? (reversible ? 'Yes' : 'No') : '–'}</td>
            <td>{reach}</td>
            <td>
              {#if ungated}<strong>Irreversible, with no gate</strong>{:else}{gates.join('. ') ||
                  'None'}{/if}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}

<style>
  table {
    width: 100%;
    min-width: 38rem;
  }
  th,
  td {
    vertical-align: top;
  }
</style>
