<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, note, children }: { title: string; note?: string; children: Snippet } = $props();
</script>

<section class="stack" aria-label={title}>
  <div>
    <h2>{title}</h2>
    {#if note}<p class="muted small">{note}</p>{/if}
  </div>
  {@render children()}
</section>

<style>
  section {
    margin-top: 0.75rem;
  }
  p {
    margin: 0.2rem 0 0;
  }
</style>
