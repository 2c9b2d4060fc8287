<script lang="ts">
  import { useApp } from '../../state/app';
  import Outcome from './Outcome.svelte';

  const OFFLINE = {
    storing: 'Storing the app for offline use…',
    ready: 'Ready to work offline. Any model that you have downloaded is too.',
    outdated: 'Ready to work offline. A newer version is waiting for a reload.',
    failed:
      'The app could not be stored for offline use. Check that its server is running and that storage is not full, then check for updates.',
    unavailable:
      'This window cannot store the app, so Thimble needs its server here. A window that is not private usually can.',
  };

  const { device, chats } = useApp();
  const trouble = $derived(device.offline === 'failed' || device.offline === 'unavailable');
</script>

<section class="card stack" aria-labelledby="install-title">
  <h2 id="install-title">Offline and install</h2>
  <p class={['notice', { warning: trouble }]} role="status">{OFFLINE[device.offline]}</p>
  <div>
    {#if device.installed}
      Thimble is installed. Your system’s “Open with” offers it for documents and tables.
    {:else}
      Installed, Thimble has its own window and icon, and appears under “Open with”.
      {#if !device.install}
        <span class="muted">Look for “Install” or “Add to Dock” in the browser’s menu.</span>
      {/if}
    {/if}
  </div>
  <div class="row">
    {#if device.install}
      <button class="primary" onclick={device.install}>Install Thimble</button>
    {/if}
    {#if device.offline === 'outdated'}
      <button disabled={chats.busy} onclick={() => device.applyUpdate()}>Reload to update</button>
    {:else if device.offline !== 'unavailable'}
      <button disabled={!!device.job} onclick={() => device.checkForUpdate()}>
        {device.job?.kind === 'update' ? 'Checking…' : 'Check for updates'}
      </button>
    {/if}
    <span class="muted small">Version {device.version}</span>
  </div>
  <Outcome kinds={['update']} />
</section>
