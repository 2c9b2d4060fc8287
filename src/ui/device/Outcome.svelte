<script lang="ts">
  import { useApp } from '../../state/app';

  const { kinds }: { kinds: string[] } = $props();
  const { device } = useApp();
  const outcome = $derived(kinds.includes(device.outcome?.kind ?? '') ? device.outcome : undefined);
</script>

{#if outcome?.failed}
  <p class="notice error" role="alert">{outcome.text}</p>
{:else if outcome}
  <p class="notice" role="status">{outcome.text}</p>
{/if}
