<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { useApp } from '../../state/app';
  import { titleOf } from '../../core/chat';
  import BudgetStrip from '../budget/BudgetStrip.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import TodoPanel from './TodoPanel.svelte';
  import ChatHeader from './ChatHeader.svelte';
  import Composer from './Composer.svelte';
  import Welcome from './Welcome.svelte';

  const { chats } = useApp();
  const chat = $derived(chats.active);
  const run = $derived(chats.turns.run);
  const conversation = () => import('./Conversation.svelte');

  $effect(() => chats.meter.track(chat, !chats.busy));
  // Fetched once the first screen is up, so that the first message appears at once.
  $effect(() => void conversation().catch(() => undefined));

  let announcement = $state('');
  $effect(() => {
    if (run?.chat !== chat) return;
    announcement = run.approval || run.question ? 'The agent needs you.' : 'The agent is working.';
    return () => (announcement = 'The agent has finished.');
  });
</script>

<ChatHeader />
{#if chat.entries.length === 0 && !chat.outgoing}
  <Welcome />
{:else}
  <div class="middle">
    {#key chat}<Lazy load={conversation} props={{ chat }} />{/key}
  </div>
{/if}
<div class="foot">
  <div class="todo"><TodoPanel entries={chat.entries} /></div>
  {#if chat.error}
    <div class="notice error" role="alert">
      <span class="grow">{chat.error}</span>
      <IconButton label="Dismiss" icon={X} onclick={() => (chat.error = undefined)} />
    </div>
  {/if}
  {#if chat.following}
    <p class="notice" role="status">
      Another tab is working in this chat. You can follow here, and write when it has finished.
    </p>
  {:else if run && run.chat !== chat}
    {const { record } = $derived(run.chat)}
    <p class="notice" role="status">
      <span class="grow">
        The agent is {run.approval || run.question ? 'waiting for you' : 'busy'} in “{titleOf(
          record,
        )}”.
      </span>
      <button class="link" onclick={() => chats.open(record.id)}>Go there</button>
    </p>
  {/if}
  <BudgetStrip />
  <Composer />
  <span class="visually-hidden" aria-live="polite">{announcement}</span>
</div>

<style>
  .middle {
    position: relative;
    flex: 1;
    min-height: 0;
  }
  .foot {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
    width: min(100%, 48rem);
    margin: 0 auto;
    padding: 0.25rem clamp(0.5rem, 2vw, 1rem) clamp(0.5rem, 2vw, 1rem);
  }
  .todo {
    max-height: 28vh;
    overflow: auto;
    font-size: 0.94em;
  }
  .todo:not(:has(:global(section))) {
    display: none;
  }
  .notice {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    font-size: 0.94em;
  }
</style>
