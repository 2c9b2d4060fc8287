<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { useApp } from '../../state/app';
  import { download } from '../kit/download';

  const { label, primary = false }: { label: string; primary?: boolean } = $props();
  const { device } = useApp();

  // Swedish dates are ISO dates in local time.
  const save = (zip: Blob) =>
    download(`thimble-backup-${new Date().toLocaleDateString('sv')}.zip`, zip);
</script>

<button class={{ primary }} disabled={!!device.job} onclick={() => device.backUp(save)}>
  <Download size={16} />{device.job?.kind === 'backup' ? 'Backing up…' : label}
</button>
