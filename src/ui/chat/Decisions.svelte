<script lang="ts">
  import Split from '@lucide/svelte/icons/split';
  import type { EntryOf } from '../../core/entry';
  import { counted } from '../../core/wording';
  import SideQuestion from '../budget/SideQuestion.svelte';
  import Fold from '../kit/Fold.svelte';

  const { entries }: { entries: EntryOf<'decision'>[] } = $props();
</script>

<Fold>
  {#snippet line()}
    <Split size={14} />
    <span class="clip">Asked the model {counted(entries.length, 'side question')}</span>
  {/snippet}
  <div class="questions">
    {#each entries as entry, i (i)}
      <Fold>
        {#snippet line()}<span class="clip">{entry.question} <b>{entry.answer}</b></span>{/snippet}
        <SideQuestion {entry} />
      </Fold>
    {/each}
  </div>
</Fold>

<style>
  .questions {
    font-size: 1.1em;
  }
  b {
    color: var(--text);
    font-weight: normal;
  }
</style>
