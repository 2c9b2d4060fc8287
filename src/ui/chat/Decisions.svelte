<script lang="ts">
  import Split from '@lucide/svelte/icons/split';
  import type { EntryOf } from '../../core/entry';
  import { counted } from '../../core/wording';
  import Fold from '../kit/Fold.svelte';

  const { entries }: { entries: EntryOf<'decision'>[] } = $props();
</script>

<Fold>
  {#snippet line()}
    <Split size={14} />
    <span class="clip">Asked the model {counted(entries.length, 'side question')}</span>
  {/snippet}
  <dl>
    {#each entries as { question, answer }, i (i)}
      <dt class="muted">{question}</dt>
      <dd>{answer}</dd>
    {/each}
  </dl>
</Fold>

<style>
  dl {
    margin: 0;
    overflow-wrap: anywhere;
  }
  dt,
  dd {
    white-space: pre-wrap;
  }
  dd {
    margin: 0 0 0.4rem;
  }
</style>
