<script lang="ts">
  import type { EntryOf } from '../../core/entry';
  import Verbatim from '../kit/Verbatim.svelte';
  import StepUsage from './StepUsage.svelte';

  const { entry }: { entry: EntryOf<'decision'> } = $props();
</script>

<StepUsage usage={entry.usage} />
<Verbatim label="The side question that ended the prompt" text={entry.prompt ?? entry.question} />
<Verbatim label="The model’s answer" text={entry.answer} />
