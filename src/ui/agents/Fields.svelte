<script lang="ts">
  import type { Snippet } from 'svelte';

  const { narrow = false, children }: { narrow?: boolean; children: Snippet } = $props();
</script>

<div class={{ narrow }}>{@render children()}</div>

<style>
  div {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fill, minmax(min(13rem, 100%), 1fr));
    gap: 0.65rem 0.9rem;
    min-width: 0;
  }
  .narrow {
    grid-template-columns: repeat(auto-fit, minmax(min(7rem, 100%), 1fr));
  }
</style>
