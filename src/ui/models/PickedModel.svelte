<script lang="ts">
  import { memoryFor, WINDOWS } from '../../core/model-host';
  import { formatBytes } from '../../core/wording';
  import { windowLabel } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import { describeStatus, progressOf } from './status';

  const { id, window }: { id: string; window: number } = $props();
  const { models } = useApp();
  const { library } = models;
  const { status } = $derived(models);
  const listing = $derived(library.find(id));
  const progress = $derived(progressOf(status));
  const smaller = $derived(WINDOWS.findLast((size) => size < window));
  const lighter = $derived(
    listing &&
      library.listings
        .filter((other) => memoryFor(other, window) < memoryFor(listing, window))
        .find((other) => !library.obstacle(other)),
  );
  const outOfMemory = $derived(status.kind === 'failed' && status.message.includes('memory'));
  const starts: Record<string, string> = {
    missing: 'Resume',
    idle: 'Load',
    elsewhere: 'Use here',
    failed: 'Try again',
  };
</script>

<section class="card stack" aria-label="Picked model" data-status={status.kind}>
  <div class="row">
    <div class="grow">
      <h3>{models.labelOf(id)}, {windowLabel(window)} window</h3>
      <span class="muted small">{describeStatus(status)}</span>
    </div>
    {#if status.kind === 'downloading'}
      <button onclick={() => library.pause(id)}>Pause</button>
    {:else if starts[status.kind]}
      <button class="primary" onclick={() => models.start()}>{starts[status.kind]}</button>
    {/if}
  </div>
  {#if progress !== undefined}
    <progress aria-label={status.kind === 'loading' ? 'Loading' : 'Download'} value={progress}
    ></progress>
  {/if}
  {#if status.kind === 'failed'}
    <p class="notice error" role="alert">{status.message}</p>
  {/if}
  {#if outOfMemory}
    <div class="row">
      {#if smaller}
        <button onclick={() => models.select(id, smaller)}>
          Use a {windowLabel(smaller)} window
        </button>
      {/if}
      {#if lighter}
        <button onclick={() => models.select(lighter.id)}>
          Use {lighter.label} ({formatBytes(lighter.downloadBytes)})
        </button>
      {/if}
    </div>
  {/if}
  {#if status.kind === 'ready' && listing && models.current?.steerable === false}
    <p class="notice small">
      This model’s cache cannot roll back here, so it reads the whole chat again after an edit or a
      clearing. Replies are the same, but slower.
    </p>
  {/if}
</section>

<style>
  h3 {
    overflow-wrap: anywhere;
  }
</style>
