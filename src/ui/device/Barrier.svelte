<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, children }: { title: string; children: Snippet } = $props();
  const show = (dialog: HTMLDialogElement) => dialog.showModal();
</script>

<!-- Whatever the user changed behind this would be lost, so it cannot be closed. -->
<dialog
  class="card"
  role="alertdialog"
  aria-label={title}
  onclose={({ currentTarget }) => currentTarget.isConnected && show(currentTarget)}
  {@attach show}
>
  <div class="stack">
    <h2>{title}</h2>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: min(28rem, 100vw - 2rem);
    color: inherit;
  }
  dialog::backdrop {
    background: #0007;
  }
</style>
