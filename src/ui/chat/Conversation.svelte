<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import { tick, untrack } from 'svelte';
  import { useApp } from '../../state/app';
  import { rowsOf } from '../../state/chat/rows';
  import type { Chat } from '../../state/chat/chat.svelte';
  import Bubble from './Bubble.svelte';
  import Live from './Live.svelte';
  import Rows from './Rows.svelte';

  const { chat }: { chat: Chat } = $props();
  const { chats } = useApp();

  /** Only a stretch of the rows is in the page, so a long chat opens as fast as a short one. */
  const STRETCH = 40;
  const STEP = 15;
  const MOST = 150;
  const NEAR = 24;

  const rows = $derived(rowsOf(chat.entries));
  const run = $derived(chats.turns.run?.chat === chat ? chats.turns.run : undefined);

  let scroller = $state<HTMLElement>();
  /** Unset while the view is held at the end. Without `end` it runs to the last row. */
  let held = $state.raw<{ start: number; end?: number }>();
  const start = $derived(held?.start ?? Math.max(0, rows.length - STRETCH));
  const end = $derived(held?.end ?? rows.length);
  let away = $state(false);
  let lastTop = 0;

  function toEnd() {
    held = undefined;
    scroller?.scrollTo({ top: scroller.scrollHeight });
  }

  /** Changes the stretch, and keeps what the user is reading where it is. */
  async function hold(from: number, to: number) {
    const place = (row?: Element) => row?.getBoundingClientRect().bottom ?? 0;
    const anchor = [...(scroller?.querySelectorAll('.content > div') ?? [])].find(
      (row) => place(row) > 0,
    );
    const before = place(anchor);
    held = { start: Math.max(0, from), end: to < rows.length ? to : undefined };
    await tick();
    if (anchor?.isConnected) scroller?.scrollBy(0, place(anchor) - before);
  }

  const showEarlier = () => hold(start - STEP, Math.min(end, start - STEP + MOST));
  const showLater = () => hold(Math.max(start, end + STEP - MOST), end + STEP);

  function onscroll() {
    if (!scroller) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const below = scrollHeight - scrollTop - clientHeight;
    if (below < NEAR && end === rows.length) held = undefined;
    else if (scrollTop < lastTop) held ??= { start };
    if (held && start > 0 && scrollTop < clientHeight) void showEarlier();
    else if (end < rows.length && below < clientHeight) void showLater();
    [lastTop, away] = [scrollTop, below > clientHeight / 2];
  }

  // What the user opens stays under the pointer, instead of being pushed up by the end of the chat.
  function onclick({ target }: MouseEvent) {
    if (!run && (target as Element).closest('summary')) held ??= { start };
  }

  function followEnd(content: HTMLElement) {
    const observer = new ResizeObserver(() => held || toEnd());
    observer.observe(content);
    if (content.parentElement) observer.observe(content.parentElement);
    return () => observer.disconnect();
  }

  $effect(() => void (run && untrack(toEnd)));

  $effect(() => {
    const { focus } = chats;
    const at = untrack(() => rows.findIndex(({ index }) => index === focus));
    if (at < 0) return;
    const last = at + STRETCH / 2;
    const more = untrack(() => last < rows.length);
    held = { start: Math.max(0, at - STRETCH / 2), end: more ? last : undefined };
    void tick().then(() => scroller?.querySelector('.found')?.scrollIntoView({ block: 'center' }));
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions -->
<section aria-label="Conversation" tabindex="0" bind:this={scroller} {onscroll} {onclick}>
  <div class="content" {@attach followEnd}>
    {#if start > 0}<button class="link small" onclick={showEarlier}>
        Show earlier messages
      </button>{/if}
    <Rows rows={rows.slice(start, end)} {chat} />
    {#if end < rows.length}
      <button class="link small" onclick={showLater}>Show later messages</button>
    {:else}
      {#if chat.outgoing}<div class="outgoing"><Bubble text={chat.outgoing} /></div>{/if}
      {#if run}<Live {run} />{/if}
    {/if}
  </div>
</section>
{#if held && away}
  <button class="jump" aria-label="Go to the latest message" onclick={toEnd}>
    <ArrowDown size={16} />
  </button>
{/if}

<style>
  section {
    position: absolute;
    inset: 0;
    overflow: hidden auto;
    outline-offset: -2px;
    scrollbar-gutter: stable both-edges;
  }
  .content {
    display: flex;
    flex-direction: column;
    max-width: 46rem;
    margin: 0 auto;
    padding: 0.5rem clamp(0.6rem, 2vw, 1rem) 1.25rem;
  }
  .link {
    align-self: center;
  }
  .outgoing {
    margin: 1rem 0 0.75rem;
  }
  .jump {
    position: absolute;
    bottom: 0.6rem;
    left: calc(50% - 1rem);
    width: 2rem;
    height: 2rem;
    padding: 0;
    border-radius: 50%;
    box-shadow: 0 2px 8px #0002;
  }
</style>
