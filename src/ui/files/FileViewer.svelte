<script lang="ts">
  import { useApp } from '../../state/app';
  import Lazy from '../kit/Lazy.svelte';
  import JobStatus from './JobStatus.svelte';

  const { files } = useApp();
  const load = () => import('./ViewerDialog.svelte');
  let dragging = $state(false);
  let timer: ReturnType<typeof setTimeout>;

  // A dialog or an editor that takes dropped files itself has the first claim on them.
  const isOurs = (event: DragEvent) =>
    !event.defaultPrevented &&
    event.dataTransfer?.types.includes('Files') &&
    !(event.target instanceof HTMLInputElement && event.target.type === 'file');

  function ondragover(event: DragEvent) {
    if (!isOurs(event)) return;
    event.preventDefault();
    dragging = true;
    // No event marks the end of a drag that leaves the window or is cancelled.
    clearTimeout(timer);
    timer = setTimeout(() => (dragging = false), 400);
  }

  function ondrop(event: DragEvent) {
    dragging = false;
    if (!isOurs(event) || !event.dataTransfer) return;
    event.preventDefault();
    void files.importDropped(event.dataTransfer);
  }
</script>

<svelte:window {ondragover} {ondrop} />

{#if dragging}<div class="drop"><span class="card">Drop to add to your files</span></div>{/if}
<JobStatus />
{#if files.viewing}
  {#key files.viewing}<Lazy {load} props={{ target: files.viewing }} />{/key}
{/if}

<style>
  .drop {
    position: fixed;
    z-index: 30;
    inset: 0.5rem;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--accent-wash) 75%, transparent);
    pointer-events: none;
  }
</style>
