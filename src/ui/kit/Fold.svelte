<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  interface Props {
    line: Snippet;
    /** Drawn only while it is open. */
    children: Snippet;
    open?: boolean;
  }

  let { line, children, open = $bindable(false) }: Props = $props();
</script>

<details bind:open>
  <summary>
    {@render line()}
    <span class="chevron"><ChevronRight size={14} /></span>
  </summary>
  {#if open}<div class="stack">{@render children()}</div>{/if}
</details>

<style>
  details {
    min-width: 0;
    font-size: 0.9em;
  }
  summary {
    display: flex;
    align-items: center;
    gap: 0.45rem;
    width: fit-content;
    max-width: 100%;
    min-height: 1.7rem;
    border-radius: 4px;
    color: var(--muted);
    list-style: none;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary:hover {
    color: var(--text);
  }
  summary :global(svg) {
    flex: none;
  }
  .chevron {
    display: flex;
    transition: rotate 0.12s;
  }
  [open] > summary > .chevron {
    rotate: 90deg;
  }
  .stack {
    gap: 0.5rem;
    margin: 0.2rem 0 0.6rem 0.45rem;
    padding-left: 0.95rem;
    border-left: 1px solid var(--line);
  }
</style>
