<script lang="ts">
  import type { BackupSummary } from '../../core/backup';
  import { moment } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import BackupButton from './BackupButton.svelte';
  import Outcome from './Outcome.svelte';
  import { listCounts } from './wording';

  const { backup }: { backup: BackupSummary & { zip: Blob } } = $props();
  const { device } = useApp();
  const present = $derived(listCounts(device.counts));
</script>

<Dialog title="Restore this backup?" onclose={() => (device.offered = undefined)}>
  <div>
    It was made on {moment(backup.created)} and holds {listCounts(backup.counts) ||
      'only settings'}.
  </div>
  <p class={['notice', { warning: present }]}>
    {#if present}
      It replaces what is here now: {present}, and your settings and API keys. Nothing is merged.
    {:else}
      There are no files or chats here. It replaces your settings and API keys.
    {/if}
    Downloaded models stay.
  </p>
  <Outcome kinds={['backup']} />
  <div class="row">
    {#if present}<BackupButton label="Back up what is here first" />{/if}
    <button class="primary" disabled={!!device.job} onclick={() => device.restore(backup.zip)}>
      {present ? 'Replace everything' : 'Restore'}
    </button>
  </div>
</Dialog>
