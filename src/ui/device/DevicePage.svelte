<script lang="ts">
  import { onMount } from 'svelte';
  import { useApp } from '../../state/app';
  import BackupCard from './BackupCard.svelte';
  import EraseCard from './EraseCard.svelte';
  import InstallCard from './InstallCard.svelte';
  import StorageCard from './StorageCard.svelte';

  const { device } = useApp();
  onMount(() => device.refresh());
</script>

<div class="page stack">
  <h1>This device</h1>
  <div class="muted">
    Everything is kept in this browser, under the address {location.host}. Another browser, address
    or port starts empty, and a backup carries your work there.
  </div>
  <StorageCard />
  <BackupCard />
  <InstallCard />
  <EraseCard />
</div>

<style>
  .page {
    max-width: 46rem;
  }
</style>
