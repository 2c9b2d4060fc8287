<script lang="ts">
  import type { FileInfo } from '../../core/files';
  import { nameOf } from '../../core/path';
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';
  import { saveAs } from './save-as';

  const { entry, onclose }: { entry: FileInfo; onclose: () => void } = $props();
  const { files } = useApp();
  const { library } = files;
  const attempt = new Attempt();
  let to = $derived(entry.path);
  let destroying = $state(false);

  const finish = (work: () => Promise<unknown>) =>
    attempt.run(async () => {
      await work();
      await files.refresh();
      onclose();
    });

  function rename(event: SubmitEvent) {
    event.preventDefault();
    void finish(() => library.rename(entry.path, to.endsWith('/') ? to + nameOf(entry.path) : to));
  }
</script>

<Dialog title={nameOf(entry.path)} {onclose}>
  <form class="row" onsubmit={rename}>
    <label class="field grow">
      Name and folder<input bind:value={to} required spellcheck="false" />
    </label>
    <button disabled={to === entry.path}>Rename</button>
  </form>
  <Failure message={attempt.error} />
  <div class="row">
    <button onclick={() => finish(() => saveAs(files, entry))}>
      Download{entry.kind === 'folder' ? ' as zip' : ''}
    </button>
    <span class="grow"></span>
    <button onclick={() => finish(() => library.remove(entry.path))}>Move to bin</button>
    <button class="danger" aria-expanded={destroying} onclick={() => (destroying = !destroying)}>
      Delete for good…
    </button>
  </div>
  {#if destroying}
    <div class="notice warning stack" role="alert">
      <span>
        This frees its space at once. It cannot be restored, and earlier changes to it can no longer
        be undone.
      </span>
      <button class="danger" onclick={() => finish(() => library.destroy(entry.path))}>
        Delete for good
      </button>
    </div>
  {/if}
</Dialog>

<style>
  form {
    align-items: end;
  }
</style>
