<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { entriesOf } from '../../core/entry';
  import { messageOf } from '../../core/failure';
  import { counted, excerpt } from '../../core/wording';
  import { useApp } from '../../state/app';
  import type { Inspection } from '../../state/chat-meter.svelte';
  import Note from '../chat/Note.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import Verbatim from '../kit/Verbatim.svelte';
  import Bar from './Bar.svelte';
  import ContextChart from './ContextChart.svelte';
  import Legend from './Legend.svelte';
  import { figure } from './parts';
  import StepUsage from './StepUsage.svelte';

  const { entry }: { entry?: number } = $props();
  const { chats, models, agents } = useApp();
  const chat = chats.active;

  const steps = $derived(
    chat.entries.flatMap((reply, index) =>
      reply.type === 'assistant' && reply.promptTokens > 0 ? { reply, index } : [],
    ),
  );
  // svelte-ignore state_referenced_locally
  let chosen = $state(entry);
  const step = $derived(steps.find(({ index }) => index === chosen));
  const position = $derived(step ? steps.indexOf(step) : steps.length);
  const pick = (to: number) => (chosen = steps[to]?.index);

  const before = $derived(chat.entries.slice(0, chosen));
  const request = $derived(step && entriesOf(before, 'user').at(-1)?.text);
  const removals = $derived.by(() => {
    const compacted = Math.max(
      0,
      before.findLastIndex(({ type }) => type === 'compact'),
    );
    return before
      .slice(compacted)
      .filter((entry) => entry.type === 'clear' || entry.type === 'compact');
  });

  let found = $state.raw<Inspection>();
  let problem = $state<string>();
  $effect(() => {
    let current = true;
    chats.meter.inspect(chat, chosen).then(
      (inspection) => current && ([found, problem] = [inspection, undefined]),
      (error: unknown) => current && ([found, problem] = [undefined, messageOf(error)]),
    );
    return () => (current = false);
  });

  const sent = $derived(step?.reply.promptTokens);
  const differs = $derived(
    found && step && found.index === chosen && (found.otherModel || found.meter.total !== sent),
  );
  const model = $derived(chats.meter.modelOf(chat.record.agent));
  const definition = $derived(agents.named(chat.record.agent));
  const load = () =>
    models
      .acquire(definition?.model, definition?.context_window_tokens)
      .catch((error: unknown) => (problem = messageOf(error)));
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
    sizes={steps.map(({ reply }) => reply.promptTokens)}
    budget={chats.meter.reading?.budget}
    current={position}
    onpick={pick}
  />
{/if}
{#if step}<StepUsage usage={step.reply.usage} />{/if}
{#if model && !model.steerable && model.family !== 'openai'}
  <p class="notice small">
    This model’s cache cannot roll back on this device, so the chat is read again after an edit or a
    clearing.
  </p>
{/if}
{#if found}
  <div>
    <Bar meter={found.meter} budget={found.budget} /><Legend
      meter={found.meter}
      budget={found.budget}
    />
  </div>
{/if}
{#if removals.length > 0}
  <div>
    {#each removals as removal (removal)}<Note entry={removal} />{/each}
  </div>
{/if}
{#if problem}
  <p class="notice error" role="alert">{problem}</p>
{:else if found}
  {#if differs}
    <p class="notice warning">
      This step sent {figure(sent ?? 0)} tokens{found.otherModel ? ` to ${found.otherModel}` : ''}.
      The agent, model or window has changed since, so the text below is how it would be sent today.
    </p>
  {/if}
  <Verbatim
    tall
    label="{differs ? 'The text' : step ? 'The exact text sent' : 'The exact text'}, {counted(
      found.meter.total,
      'token',
    )}"
    text={found.text}
  />
{:else if !model}
  <p class="muted">
    The text is written out by the model’s own template, so the model must be loaded.
    {#if definition?.model ?? models.selected}<button class="link" onclick={load}>
        Load it
      </button>{:else}Choose one on the Models page.{/if}
  </p>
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
