<script lang="ts">
  import { useApp } from '../../state/app';
  import Barrier from './Barrier.svelte';

  const { device, chats } = useApp();
  let postponed = $state(false);
</script>

{#if device.halted}
  <Barrier title="Reload to go on">
    <div>{device.halted}</div>
    <div><button class="primary" onclick={() => device.applyUpdate()}>Reload</button></div>
  </Barrier>
{:else if device.job?.kind === 'restore'}
  <Barrier title="Restoring">
    <progress aria-label="Restoring" value={device.job.share ?? 0}></progress>
    <div class="muted">If you close this tab before the end, your data stays as it was.</div>
  </Barrier>
{:else if device.notice}
  <div class="toast card row" role="status">
    <span class="grow">{device.notice}</span>
    <button onclick={() => (device.notice = undefined)}>OK</button>
  </div>
{:else if device.offline === 'outdated' && !postponed && !chats.busy}
  <div class="toast card row" role="status">
    <span class="grow">A new version of Thimble is ready.</span>
    <button class="primary" onclick={() => device.applyUpdate()}>Update</button>
    <button onclick={() => (postponed = true)}>Later</button>
  </div>
{/if}

<style>
  .toast {
    position: fixed;
    z-index: 20;
    top: 3.5rem;
    left: 50%;
    width: min(30rem, 100vw - 1rem);
    translate: -50%;
    box-shadow: 0 4px 16px #0003;
  }
</style>
