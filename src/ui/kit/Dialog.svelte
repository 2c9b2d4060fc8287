<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    wide?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  const { title, wide = false, onclose, children }: Props = $props();
  const open = (dialog: HTMLDialogElement) => dialog.showModal();
</script>

<dialog class={{ wide }} aria-label={title} {onclose} {@attach open}>
  <div class="stack">
    <div class="row">
      <h2 class="grow">{title}</h2>
      <form method="dialog">
        <button class="quiet" aria-label="Close"><X size={18} /></button>
      </form>
    </div>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: min(34rem, 100vw - 1rem);
    max-width: none;
    padding: 1rem;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--page);
    color: inherit;
  }
  .wide {
    width: min(64rem, 100vw - 1rem);
  }
  dialog::backdrop {
    background: #0007;
  }
  h2 {
    overflow-wrap: anywhere;
  }
</style>
