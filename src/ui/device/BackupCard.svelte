<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import { moment } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import BackupButton from './BackupButton.svelte';
  import Outcome from './Outcome.svelte';
  import RestoreDialog from './RestoreDialog.svelte';

  const { device } = useApp();
  let picker: HTMLInputElement;

  async function offerPicked() {
    const zip = picker.files?.[0];
    picker.value = '';
    if (zip) await device.offer(zip);
  }
</script>

<section class="card stack" aria-labelledby="backup-title">
  <h2 id="backup-title">Backup</h2>
  <div>
    One zip holds your files and their history, chats, skills, agents, lab runs and settings. It
    leaves out API keys, secret vars and models. It is not encrypted.
  </div>
  <div class="row">
    <BackupButton label="Back up everything" primary />
    <button disabled={!!device.job} onclick={() => picker.click()}>
      <Upload size={16} />{device.job?.kind === 'inspect' ? 'Reading…' : 'Restore a backup…'}
    </button>
    <span class="muted small">
      {device.lastBackup ? `Last backup: ${moment(device.lastBackup)}` : 'No backup made here yet'}
    </span>
  </div>
  <input
    bind:this={picker}
    hidden
    type="file"
    accept=".zip"
    aria-label="Backup to restore"
    onchange={offerPicked}
  />
  {#if device.job?.kind === 'backup'}
    <progress aria-label="Backing up" value={device.job.share ?? 0}></progress>
  {/if}
  <Outcome kinds={['backup', 'inspect', 'restore']} />
</section>

{#if device.offered && device.job?.kind !== 'restore'}
  <RestoreDialog backup={device.offered} />
{/if}
