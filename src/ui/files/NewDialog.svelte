<script lang="ts">
  import { cleanPath } from '../../core/path';
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const { files } = useApp();
  const attempt = new Attempt();
  let path = $state('');

  function create(event: SubmitEvent) {
    event.preventDefault();
    const folder = event.submitter?.id === 'new-folder' || path.endsWith('/');
    void attempt.run(async () => {
      await (folder ? files.library.makeFolder(path) : files.library.save(path, ''));
      await files.refresh();
      if (!folder) files.open(cleanPath(path));
      onclose();
    });
  }
</script>

<Dialog title="New file or folder" {onclose}>
  <form class="stack" onsubmit={create}>
    <!-- svelte-ignore a11y_autofocus -->
    <label class="field">
      Name<input bind:value={path} required autofocus placeholder="notes/ideas.md" />
    </label>
    <Failure message={attempt.error} />
    <div class="row">
      <button class="primary">Create file</button>
      <button id="new-folder">Create folder</button>
    </div>
  </form>
</Dialog>
