<script lang="ts">
  import { useApp } from '../../state/app';
  import TurnCard from './TurnCard.svelte';
  import { watch } from './watch.svelte';

  const { turn }: { turn: string } = $props();
  const { files } = useApp();
  const id = $derived(turn);
  const record = watch(files, () => files.library.turn(id));
</script>

{#if record.value?.changes.length}
  <TurnCard record={record.value} />
{:else if record.loaded}
  <span class="small muted">
    {record.error ??
      (record.value
        ? 'The files ended up as they were.'
        : 'The history of this change has been cleared.')}
  </span>
{/if}
