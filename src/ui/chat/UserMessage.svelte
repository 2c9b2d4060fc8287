<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { tick } from 'svelte';
  import type { EntryOf } from '../../core/entry';
  import { useApp } from '../../state/app';
  import IconButton from '../kit/IconButton.svelte';
  import { focusComposer, resend } from '../shell/actions';
  import Bubble from './Bubble.svelte';

  const { index, entry }: { index: number; entry: EntryOf<'user'> } = $props();
  const app = useApp();
  const id = $props.id();

  let edited = $state<string>();
  const ready = $derived(!!edited?.trim() && !app.chats.busy);

  function submit(event: Event) {
    event.preventDefault();
    if (!ready) return;
    focusComposer();
    resend(app, index, edited?.trim());
  }

  async function cancel(event: Event) {
    event.preventDefault();
    edited = undefined;
    await tick();
    document.getElementById(id)?.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === 'Escape') void cancel(event);
    else if (event.key === 'Enter' && !event.shiftKey) submit(event);
  }
</script>

{#if edited === undefined}
  <div class="message">
    <span class="edit">
      <IconButton
        {id}
        label="Edit message"
        icon={Pencil}
        size={15}
        onclick={() => (edited = entry.text)}
      />
    </span>
    <Bubble text={entry.text} />
  </div>
  {#if entry.readOnly}<div class="mode muted small">Plan mode</div>{/if}
{:else}
  <form class="stack" onsubmit={submit}>
    <textarea
      aria-label="Edited message"
      bind:value={edited}
      {onkeydown}
      {@attach (input) => input.focus()}></textarea>
    <div class="row">
      <span class="grow muted small">The chat as it is now stays as an earlier version.</span>
      <button type="button" onclick={cancel}>Cancel</button>
      <button class="primary" disabled={!ready}>Resend</button>
    </div>
  </form>
{/if}

<style>
  .message {
    display: flex;
    align-items: center;
    gap: 0.3rem;
    width: fit-content;
    max-width: 100%;
    margin-left: auto;
  }
  @media (hover: hover) {
    .message:not(:hover, :focus-within) .edit {
      opacity: 0;
    }
  }
  .mode {
    margin: 0.1rem 0.3rem 0;
    text-align: right;
  }
  textarea {
    min-height: 4rem;
    max-height: 40vh;
    padding: 0.5rem 0.8rem;
    resize: vertical;
    field-sizing: content;
  }
</style>
