<script lang="ts">
  import type { Entry } from '../../core/entry';
  import { rowsOf } from '../../state/chat/rows';
  import Rows from './Rows.svelte';

  const { entries }: { entries: readonly Entry[] } = $props();
</script>

<div><Rows rows={rowsOf(entries)} /></div>

<style>
  div {
    min-width: 0;
  }
</style>
