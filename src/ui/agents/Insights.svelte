<script lang="ts">
  import { counted } from '../../core/wording';
  import type { Preview } from '../../state/agents/draft.svelte';
  import Fold from '../kit/Fold.svelte';
  import Verbatim from '../kit/Verbatim.svelte';

  const { preview }: { preview: Preview } = $props();
  const { advice, cost, countedBy } = $derived(preview);
</script>

<div>
  <Fold>
    {#snippet line()}What the model is sent{/snippet}
    {#await cost.text() then text}
      <Verbatim label="Before every chat, as {countedBy ?? 'Qwen3'} gets it" {text} />
    {/await}
  </Fold>
  <Fold>
    {#snippet line()}
      <span class={{ 'badge warning': advice.length > 0 }}>
        {advice.length > 0 ? counted(advice.length, 'suggestion') : 'No suggestions'} from the linter
      </span>
    {/snippet}
    {#each advice as { tool, message }, index (index)}
      <div>
        {#if tool}<code>{tool}</code>:{/if}
        {message}
      </div>
    {:else}
      <div>It checks the shape, wording, cost and gate of each tool as you type.</div>
    {/each}
  </Fold>
</div>
