<script lang="ts">
  import { useApp } from '../../state/app';
  import { titleOf } from '../../core/chat';
  import type { Listed } from '../../state/chat/chats.svelte';

  const { chats, nav } = useApp();
  const PORTION = 100;
  const DAY = 86_400_000;

  let query = $state('');
  let found = $state.raw<Listed[]>();
  let limit = $state(PORTION);
  const all = $derived(found ?? chats.list);

  $effect(() => {
    const words = query.trim();
    if (!words) return void (found = undefined);
    void chats.list.length;
    const stop = new AbortController();
    const timer = setTimeout(async () => {
      const listed = await chats.search(words, stop.signal);
      if (!stop.signal.aborted) found = listed;
    }, 120);
    return () => (clearTimeout(timer), stop.abort());
  });

  function period(item?: Listed) {
    if (!item) return undefined;
    const midnight = new Date(new Date().toDateString()).getTime();
    const days = Math.ceil((midnight - item.record.updated) / DAY);
    return days <= 0 ? 'Today' : days === 1 ? 'Yesterday' : days < 7 ? 'This week' : 'Earlier';
  }

  async function open({ record, match }: Listed) {
    await chats.open(record.id, match?.entry);
    nav.go('chat');
  }
</script>

{#if chats.list.length > 0 || query}
  <input type="search" placeholder="Search chats" aria-label="Search chats" bind:value={query} />
{/if}
<nav aria-label="Chats">
  {#each all.slice(0, limit) as item, i (item.record.id)}
    {const { thread } = $derived(item.record)}
    {#if period(item) !== period(all[i - 1])}<p class="muted small">{period(item)}</p>{/if}
    <button
      class="item"
      aria-current={(nav.page === 'chat' && thread === chats.active.record.thread) || undefined}
      onclick={() => open(item)}
    >
      <span class="grow">
        <span class="clip">{titleOf(item.record)}</span>
        {#if item.match}<span class="clip muted small">{item.match.excerpt}</span>{/if}
      </span>
      {#if chats.turns.run?.chat.record.thread === thread}
        <span class="dot" role="img" aria-label="Working"></span>
      {/if}
    </button>
  {:else}
    <p class="muted small">
      {query
        ? 'No chat holds those words. Try fewer.'
        : 'Send a message, and the chat is kept here.'}
    </p>
  {/each}
  {#if all.length > limit}
    <button class="item" onclick={() => (limit += PORTION)}>Show older chats</button>
  {/if}
</nav>

<style>
  nav {
    flex: 1 1 0;
    overflow: hidden auto;
  }
  input[type='search'] {
    background: none;
    font-size: 0.94em;
  }
  p {
    margin: 0.6rem 0.7rem 0.2rem;
  }
  .clip {
    display: block;
  }
  .dot {
    width: 0.5rem;
    height: 0.5rem;
    border-radius: 50%;
    background: var(--accent);
  }
</style>
