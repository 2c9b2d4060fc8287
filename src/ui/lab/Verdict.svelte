<script lang="ts">
  import type { Comparison } from '../../lab/summary';

  const { comparison }: { comparison: Comparison } = $props();
  const better = $derived(comparison.difference > 0);
</script>

{#if comparison.beyondNoise}
  <span class={['badge', better ? 'better' : 'error']}>
    {better ? 'Better' : 'Worse'}, more than noise
  </span>
{:else}
  <span class="badge noise">Could be noise</span>
{/if}

<style>
  .better {
    background: var(--good-wash);
  }
  .noise {
    background: var(--panel);
  }
</style>
