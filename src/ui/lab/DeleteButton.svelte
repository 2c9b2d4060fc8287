<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import Confirm from '../kit/Confirm.svelte';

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
  <Confirm
    title="Delete {what}?"
    text="It cannot be brought back. Export it first to keep a copy."
    verb="Delete"
    onconfirm={confirm}
    onclose={() => (asking = false)}
  />
{/if}
