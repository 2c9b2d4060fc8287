<script lang="ts">
  import Cloud from '@lucide/svelte/icons/cloud';
  import Cpu from '@lucide/svelte/icons/cpu';
  import { percent } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import { describeStatus, progressOf } from './status';

  const { models, agents, chats, nav } = useApp();
  const agent = $derived(
    agents.definitions.find(({ name }) => name === chats.active?.record.agent),
  );
  const id = $derived(agent?.model ?? models.selected?.id);
  const { status } = $derived(models);
  const progress = $derived(progressOf(status));
  const detail = $derived.by(() => {
    if (id !== models.selected?.id || status.kind === 'ready') return '';
    return progress === undefined ? describeStatus(status) : percent(progress);
  });
  /** Delegated work can be on a server though the chat's own model is not. */
  const remotes = $derived(
    models.servers.all.filter(
      (server) => server.id === id || models.servers.answering.includes(server.id),
    ),
  );
</script>

{#if !models.servers.find(id)}
  <button class="badge" data-model={status.kind} title="Models" onclick={() => nav.go('models')}>
    <Cpu size={13} />
    <span class="name">{id ? models.labelOf(id) : 'Pick a model'}</span>
    {#if detail}<span class="name muted">{detail}</span>{/if}
  </button>
{/if}
{#each remotes as server (server.id)}
  <button
    class="badge warning"
    data-model={status.kind}
    title="Messages, and the files that the agent reads, are sent to {server.url}"
    onclick={() => nav.go('models')}
  >
    <Cloud size={13} />
    <span class="name">Remote: {server.id}</span>
  </button>
{/each}

<style>
  button.badge {
    gap: 0.3rem;
    min-width: 0;
    padding: 0.15rem 0.6rem;
    border-color: transparent;
    border-radius: 1rem;
    background: var(--accent-wash);
    font-size: 0.8em;
  }
  button.warning {
    background: var(--warning-wash);
  }
  button :global(svg) {
    flex: none;
  }
  .name {
    max-width: 15rem;
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
