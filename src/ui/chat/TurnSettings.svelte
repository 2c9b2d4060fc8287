<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import { useApp } from '../../state/app';

  const { chats, agents } = useApp();
  const chat = $derived(chats.active);
  const names = $derived(agents.definitions.map(({ name }) => name));
</script>

<label for="agent" class="agent"><Bot size={16} /></label>
<select
  id="agent"
  aria-label="Agent"
  title={agents.named(chat.record.agent)?.description}
  bind:value={() => chat.record.agent, (agent) => chats.change({ agent })}
>
  {#each names as name (name)}<option value={name}>{name}</option>{/each}
  {#if !names.includes(chat.record.agent)}
    <option value={chat.record.agent}>{chat.record.agent} (deleted)</option>
  {/if}
</select>
<label title="The agent can look, but not change anything">
  <input type="checkbox" role="switch" bind:checked={chat.planning} /> Plan mode
</label>

<style>
  select {
    min-width: 0;
    max-width: 10rem;
    padding: 0.2rem 0.3rem;
    border-color: transparent;
    color: var(--muted);
    text-overflow: ellipsis;
    field-sizing: content;
  }
  .agent {
    margin: 0 -0.4rem 0 0.3rem;
  }
  select:hover {
    border-color: var(--line);
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    color: var(--muted);
    white-space: nowrap;
    cursor: pointer;
  }
  [role='switch'] {
    width: 1.6rem;
    height: 0.95rem;
    margin: 0;
    border-radius: 1rem;
    background: radial-gradient(circle closest-side, var(--raised) 70%, transparent 78%) 0 / 0.95rem
      100% no-repeat color-mix(in srgb, var(--muted) 70%, var(--raised));
    cursor: pointer;
    transition: background 0.12s;
    appearance: none;
  }
  [role='switch']:checked {
    background-color: var(--accent);
    background-position: 100%;
  }
</style>
