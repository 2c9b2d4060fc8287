<script lang="ts">
  import type { Change } from '../../core/files';
  import type { Comparison } from '../../core/library';
  import ChangeRow from './ChangeRow.svelte';

  interface Props {
    changes: readonly Change[];
    compare: (change: Change, index: number) => Promise<Comparison | undefined>;
    folded?: boolean;
    /** They have not been made yet. */
    proposed?: boolean;
  }

  const { changes, compare, folded = false, proposed = false }: Props = $props();
  let shown = $state(8);
  const unfolded = $derived(!folded && changes.length <= 3);
</script>

<div>
  {#each changes.slice(0, shown) as change, index (change.kind + change.path)}
    <ChangeRow
      {change}
      {proposed}
      compare={() => compare(change, index)}
      open={unfolded && change.kind !== 'moved'}
    />
  {/each}
  {#if changes.length > shown}
    <button class="quiet small muted" onclick={() => (shown += 100)}>
      Show more ({(changes.length - shown).toLocaleString('en')} left)
    </button>
  {/if}
</div>
