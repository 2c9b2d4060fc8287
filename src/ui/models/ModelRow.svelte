<script lang="ts">
  import type { Snippet } from 'svelte';
  import { WINDOWS } from '../../core/model-host';
  import { figure, windowLabel } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';

  interface Props {
    id: string;
    label: string;
    /** A few words beside the name. */
    tag: string;
    remote?: boolean;
    detail: string;
    maxWindow: number;
    /** What a window costs, to show beside its size. */
    cost?: (window: number) => string;
    /** It can run without a download. */
    present: boolean;
    blocked?: boolean;
    actions: Snippet;
    children?: Snippet;
  }

  const {
    id,
    label,
    tag,
    remote,
    detail,
    maxWindow,
    cost,
    present,
    blocked,
    actions,
    children,
  }: Props = $props();
  const app = useApp();
  const { models } = app;
  const picked = $derived(models.selected?.id === id ? models.selected : undefined);
  const score = $derived(models.checks[id]);
  const check = new Attempt();
  let window = $derived(picked?.window ?? models.defaultWindow(id));
</script>

<li class={['card stack', { picked }]} aria-label={label} data-id={id}>
  <div class="row">
    <div class="about">
      <div class="row">
        <h3>{label}</h3>
        {#if tag}<span class={['badge', { warning: remote }]}>{tag}</span>{/if}
      </div>
      <div class="muted small">{detail}</div>
      {#if score}
        <div class="small">
          Solved {score.solved} of {score.total} starter tasks, at
          {figure(score.tokensPerSecond, 1)} tokens a second
        </div>
      {/if}
    </div>
    <select
      aria-label="Window for {label}"
      disabled={blocked}
      bind:value={window}
      onchange={() => picked && models.select(id, window)}
    >
      {#each WINDOWS.filter((size) => size <= maxWindow) as size (size)}
        <option value={size}>{windowLabel(size)} window{cost ? `, ${cost(size)}` : ''}</option>
      {/each}
    </select>
    <button class="use" disabled={blocked || !!picked} onclick={() => models.select(id, window)}>
      {picked ? 'Picked' : 'Use'}
    </button>
    {@render actions()}
    {#if present && !blocked}
      <button
        disabled={check.busy || app.chats.busy}
        onclick={() => check.run(async () => (await app.lab()).checkModel(id))}
      >
        {check.busy ? 'Checking…' : 'Check this model'}
      </button>
    {/if}
  </div>
  {#if check.busy}
    <p class="notice small" role="status">
      Running the starter tasks. <a href="#/lab">The lab</a> shows progress, and can stop them.
    </p>
  {/if}
  <Failure message={check.error} />
  {@render children?.()}
</li>

<style>
  li {
    gap: 0.5rem;
    padding: 0.6rem 0.9rem;
  }
  .picked {
    border-color: var(--accent);
  }
  .about {
    flex: 1 1 14rem;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  select,
  li :global(button) {
    font-size: 0.9em;
  }
  .badge.warning {
    background: var(--warning-wash);
  }
</style>
