<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { entriesOf, type Entry } from '../../core/entry';
  import { excerpt } from '../../core/wording';
  import { useApp } from '../../state/app';
  import IconButton from '../kit/IconButton.svelte';
  import ContextChart from './ContextChart.svelte';
  import PromptView from './PromptView.svelte';
  import SideQuestion from './SideQuestion.svelte';
  import StepUsage from './StepUsage.svelte';

  const { entry }: { entry?: number } = $props();
  const { chats } = useApp();
  const chat = chats.active;

  /** Each time that the model was asked something. A call by hand or by the harness is not one. */
  function asked(entry: Entry, index: number) {
    if (entry.type !== 'assistant' && entry.type !== 'decision') return [];
    const { reused, prefilled } = entry.usage;
    const sent = entry.type === 'assistant' ? entry.promptTokens : reused + prefilled;
    return sent > 0 ? [{ entry, index, sent }] : [];
  }

  const steps = $derived(chat.entries.flatMap(asked));
  // svelte-ignore state_referenced_locally
  let chosen = $state(entry);
  const step = $derived(steps.find(({ index }) => index === chosen));
  const position = $derived(step ? steps.indexOf(step) : steps.length);
  const pick = (to: number) => (chosen = steps[to]?.index);
  const request = $derived(step && entriesOf(chat.entries.slice(0, chosen), 'user').at(-1)?.text);
</script>

<div class="steps">
  <IconButton
    label="Earlier step"
    icon={ChevronLeft}
    disabled={position === 0}
    onclick={() => pick(position - 1)}
  />
  <IconButton
    label="Later step"
    icon={ChevronRight}
    disabled={!step}
    onclick={() => pick(position + 1)}
  />
  <strong>{step ? `Step ${position + 1} of ${steps.length}` : 'The next prompt'}</strong>
  {#if request}<span class="clip grow muted">{excerpt(request, 120)}</span>{/if}
</div>
{#if steps.length > 1}
  <ContextChart
    sizes={steps.map(({ sent }) => sent)}
    budget={chats.meter.reading?.budget}
    current={position}
    onpick={pick}
  />
{/if}
{#if step?.entry.type === 'decision'}
  <SideQuestion entry={step.entry} />
{:else}
  {#if step}<StepUsage usage={step.entry.usage} />{/if}
  <PromptView index={step?.index} sent={step?.sent} />
{/if}

<style>
  .steps {
    display: flex;
    align-items: center;
    gap: 0.3rem;
  }
  strong {
    margin-right: 0.4rem;
    font-weight: 600;
    white-space: nowrap;
  }
</style>
