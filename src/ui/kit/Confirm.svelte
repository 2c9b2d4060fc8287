<script lang="ts">
  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    text: string;
    verb: string;
    onconfirm: () => void;
    onclose: () => void;
  }

  const { title, text, verb, onconfirm, onclose }: Props = $props();
</script>

<Dialog {title} {onclose}>
  <span>{text}</span>
  <div class="row">
    <button class="danger" onclick={onconfirm}>{verb}</button>
    <button onclick={onclose}>Cancel</button>
  </div>
</Dialog>
