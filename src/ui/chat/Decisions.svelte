<script lang="ts">
  import Split from '@lucide/svelte/icons/split';
  import type { EntryOf } from '../../core/entry';
  import { counted } from '../../core/wording';
  import StepUsage from '../budget/StepUsage.svelte';
  import Fold from '../kit/Fold.svelte';
  import Verbatim from '../kit/Verbatim.svelte';

  const { entries }: { entries: EntryOf<'decision'>[] } = $props();
</script>

<Fold>
  {#snippet line()}
    <Split size={14} />
    <span class="clip">Asked the model {counted(entries.length, 'side question')}</span>
  {/snippet}
  <div class="questions">
    {#each entries as { question, answer, prompt, usage }, i (i)}
      <Fold>
        {#snippet line()}<span class="clip">{question} <b>{answer}</b></span>{/snippet}
        <Verbatim label="What the model was asked" text={prompt ?? question} />
        <Verbatim label="Its answer" text={answer} />
        <StepUsage {usage} />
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
