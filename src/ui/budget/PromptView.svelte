<script lang="ts">
  import { messageOf } from '../../core/failure';
  import { counted } from '../../core/wording';
  import { figure } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import type { Inspection } from '../../state/chat/meter.svelte';
  import Note from '../chat/Note.svelte';
  import Verbatim from '../kit/Verbatim.svelte';
  import Bar from './Bar.svelte';
  import Legend from './Legend.svelte';

  /** `index` is the reply that the prompt led to, and `sent` the size that it had then. */
  const { index, sent }: { index?: number; sent?: number } = $props();
  const { chats, models, agents } = useApp();
  const chat = chats.active;

  const before = $derived(chat.entries.slice(0, index));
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
    chats.meter.inspect(chat, index).then(
      (inspection) => current && ([found, problem] = [inspection, undefined]),
      (error: unknown) => current && ([found, problem] = [undefined, messageOf(error)]),
    );
    return () => (current = false);
  });

  const differs = $derived(
    found && sent && found.index === index && (found.otherModel || found.meter.total !== sent),
  );
  const model = $derived(chats.meter.modelOf(chat.record.agent));
  const definition = $derived(agents.named(chat.record.agent));
  const load = () =>
    models
      .acquire(definition?.model, definition?.context_window_tokens)
      .catch((error: unknown) => (problem = messageOf(error)));
</script>

{#if model && !model.steerable && model.family !== 'openai'}
  <p class="notice small">
    This model’s cache cannot roll back on this device, so the chat is read again after an edit or a
    clearing.
  </p>
{/if}
{#if found}
  <div>
    <Bar meter={found.meter} budget={found.budget} />
    <Legend meter={found.meter} budget={found.budget} />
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
    label="{differs ? 'The text' : sent ? 'The exact text sent' : 'The exact text'}, {counted(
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
