<script lang="ts">
  import type { Tool } from '../../core/tool';
  import { useApp } from '../../state/app';
  import type { Row } from '../../state/chat/rows';
  import type { Chat } from '../../state/chat/chat.svelte';
  import Briefing from './Briefing.svelte';
  import Bubble from './Bubble.svelte';
  import CallLine from './CallLine.svelte';
  import Decisions from './Decisions.svelte';
  import Ending from './Ending.svelte';
  import Note from './Note.svelte';
  import Reply from './Reply.svelte';
  import TurnFoot from './TurnFoot.svelte';
  import UserMessage from './UserMessage.svelte';

  /** Without `chat` the rows are read-only, and belong to no workspace. */
  const { rows, chat }: { rows: Row[]; chat?: Chat } = $props();
  const { chats } = useApp();

  const working = $derived(!!chat && (chats.turns.run?.chat === chat || chat.following));
  const lastMessage = $derived(chat?.entries.findLastIndex(({ type }) => type === 'user'));
  const lastStep = $derived(chat?.entries.findLastIndex(({ type }) => type === 'assistant'));
  const agents = $derived(
    [...new Set(rows.flatMap((row) => (row.kind === 'call' ? row.agent : [])))].join('\n'),
  );

  let tools = $state.raw(new Map<string, Tool[]>());
  $effect(() => {
    if (!agents) return;
    const lookUp = async (name: string) => [name, await chats.meter.tools(name)] as const;
    void Promise.all(agents.split('\n').map(lookUp)).then((found) => (tools = new Map(found)));
  });
</script>

{#each rows as row (row.key)}
  <div class={[row.kind, { found: chat && row.kind !== 'end' && row.index === chats.focus }]}>
    {#if row.kind === 'user'}
      {#if chat}<UserMessage index={row.index} entry={row.entry} />{:else}<Bubble
          text={row.entry.text}
        />{/if}
    {:else if row.kind === 'reply'}
      <Reply text={row.text} cite={!!chat} />
    {:else if row.kind === 'call'}
      {const open = $derived(
        working && !chat?.outgoing && row.step === lastStep && row.step > (lastMessage ?? 0),
      )}
      <CallLine {row} tools={tools.get(row.agent) ?? []} running={open} own={!!chat} />
    {:else if row.kind === 'briefing'}
      <Briefing attachments={row.entry.attachments} />
    {:else if row.kind === 'decisions'}
      <Decisions entries={row.entries} />
    {:else if row.kind === 'note'}
      <Note entry={row.entry} withdrawn={row.withdrawn} />
    {:else if !chat}
      <Ending entry={row.entry} />
    {:else}
      {const last = $derived(row.message.index === lastMessage && !chat.outgoing)}
      {#if !(last && working)}<TurnFoot {row} {chat} {last} />{/if}
    {/if}
  </div>
{/each}

<style>
  .user {
    margin: 1rem 0 0.75rem;
  }
  .reply {
    margin: 0.45rem 0;
  }
  .end:hover,
  .reply:hover + .end {
    --pointed-at: 1;
  }
  .found {
    border-radius: var(--radius);
    outline: 2px solid var(--accent-wash);
    outline-offset: 4px;
  }
</style>
