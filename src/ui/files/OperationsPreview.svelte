<script lang="ts">
  import type { Operation } from '../../core/files';
  import { useApp } from '../../state/app';
  import ChangeList from './ChangeList.svelte';
  import { watch } from './watch.svelte';

  const { operations }: { operations: readonly Operation[] } = $props();
  const { files } = useApp();
  // Reactive proxies cannot be posted to the worker.
  const preview = watch(files, () => files.library.preview(operations.map((one) => ({ ...one }))));
</script>

{#if preview.value}
  {const { changes, comparisons } = $derived(preview.value)}
  <ChangeList {changes} proposed compare={async (_, index) => comparisons[index]} />
{:else if preview.error}
  <p class="notice warning">{preview.error}</p>
{/if}
