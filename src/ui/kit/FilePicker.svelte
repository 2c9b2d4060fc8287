<script lang="ts">
  import FolderInput from '@lucide/svelte/icons/folder-input';
  import Upload from '@lucide/svelte/icons/upload';

  interface Props {
    label: string;
    /** Left out, a folder is picked. */
    accept?: string;
    multiple?: boolean;
    onpick: (files: File[]) => void;
  }

  const { label, accept, multiple = false, onpick }: Props = $props();
  let input: HTMLInputElement;

  function picked() {
    const files = [...(input.files ?? [])];
    input.value = '';
    onpick(files);
  }
</script>

<button onclick={() => input.click()}>
  {#if accept}<Upload size={16} />{:else}<FolderInput size={16} />{/if}
  {label}
</button>
<input
  bind:this={input}
  type="file"
  {accept}
  {multiple}
  webkitdirectory={!accept}
  hidden
  onchange={picked}
/>
