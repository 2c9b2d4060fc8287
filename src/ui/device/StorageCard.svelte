<script lang="ts">
  import { formatBytes } from '../../core/wording';
  import { useApp } from '../../state/app';
  import { listCounts } from './wording';

  const NEARLY_FULL = 0.9;

  const { device, nav } = useApp();
  const stored = $derived(listCounts(device.counts));
</script>

<section class="card stack" aria-labelledby="storage-title">
  <h2 id="storage-title">Storage</h2>
  {#if device.space}
    {const { usage, quota } = $derived(device.space)}
    <progress aria-label="Storage used" value={usage} max={quota}></progress>
    <div>
      {formatBytes(usage)} used. The browser reports {formatBytes(Math.max(0, quota - usage))} free.
      <span class="muted">
        {stored
          ? `Stored here: ${stored}.`
          : 'Nothing of yours is stored yet. Add files in a chat.'}
      </span>
    </div>
    {#if usage > quota * NEARLY_FULL}
      <p class="notice warning">
        Storage is nearly full. Models take the most room.
        <button onclick={() => nav.go('models')}>Delete a model</button>
      </p>
    {/if}
  {/if}
  {#if device.persistence === 'granted'}
    <p class="notice" role="status">
      Storage is persistent: the browser keeps your data until you clear it.
    </p>
  {:else}
    <p class="notice warning" role="status">
      {device.persistence === 'refused'
        ? 'The browser said no to persistent storage, so it may clear your data if the disk runs low. Keep a backup. Installing Thimble usually changes its answer.'
        : 'Storage is not persistent yet, so the browser may clear your data if the disk runs low.'}
    </p>
    <div><button onclick={() => device.askToPersist()}>Ask the browser to keep it</button></div>
  {/if}
</section>
