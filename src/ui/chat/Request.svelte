<script lang="ts">
  import type { Snippet } from 'svelte';
  import { focusComposer } from '../shell/actions';

  const { label, children }: { label: string; children: Snippet } = $props();

  // The card takes the focus, never a button, so that a key meant for the message answers nothing.
  function offerFocus(card: HTMLElement) {
    const focused = document.activeElement;
    const typing = focused?.matches('input, textarea') && (focused as HTMLInputElement).value;
    if (!typing) card.focus({ preventScroll: true });
    return () => document.activeElement === document.body && focusComposer();
  }
</script>

<div class="card stack" role="group" aria-label={label} tabindex="-1" {@attach offerFocus}>
  {@render children()}
</div>

<style>
  div {
    gap: 0.6rem;
    margin: 0.5rem 0;
    border-color: var(--accent);
    border-radius: 12px;
    outline: 0;
    overflow-wrap: anywhere;
  }
</style>
