<script lang="ts">
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import BackupButton from './BackupButton.svelte';
  import Outcome from './Outcome.svelte';
  import { listCounts } from './wording';

  const { device } = useApp();
  let asking = $state(false);

  async function ask() {
    await device.refresh();
    asking = true;
  }
</script>

<section class="card stack" aria-labelledby="erase-title">
  <h2 id="erase-title">Erase</h2>
  <div>
    Removes everything that a backup holds, and your API keys, from this browser. Files on your disk
    and downloaded models stay.
  </div>
  <div><button class="danger" disabled={!!device.job} onclick={ask}>Erase everything…</button></div>
</section>

{#if asking}
  <Dialog title="Erase everything?" onclose={() => (asking = false)}>
    <p class="notice warning">
      This cannot be undone. It erases {listCounts(device.counts) || 'no files or chats'}, and your
      settings and API keys.
    </p>
    <Outcome kinds={['backup', 'erase']} />
    <div class="row">
      <BackupButton label="Back up first" />
      <button class="danger" disabled={!!device.job} onclick={() => device.erase()}>Erase</button>
    </div>
  </Dialog>
{/if}
