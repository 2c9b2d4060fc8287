<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import Dialog from '../kit/Dialog.svelte';

  interface Props {
    what: string;
    disabled?: boolean;
    ondelete: () => void;
  }

  const { what, disabled = false, ondelete }: Props = $props();
  let asking = $state(false);

  function confirm() {
    asking = false;
    ondelete();
  }
</script>

<button class="danger" aria-label="Delete {what}" {disabled} onclick={() => (asking = true)}>
  <Trash size={16} /> Delete
</button>
{#if asking}
  <Dialog title="Delete {what}?" onclose={() => (asking = false)}>
    <p>It cannot be brought back. Export it first to keep a copy.</p>
    <div class="row">
      <button class="danger" onclick={confirm}>Delete</button>
      <button onclick={() => (asking = false)}>Cancel</button>
    </div>
  </Dialog>
{/if}
