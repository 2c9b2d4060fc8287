<script lang="ts">
  import { messageOf } from '../../core/failure';
  import type { Change } from '../../core/files';
  import type { Comparison } from '../../core/library';
  import { useApp } from '../../state/app';
  import DiffView from './DiffView.svelte';
  import { proposals, verbs } from './wording';

  interface Props {
    change: Change;
    compare: () => Promise<Comparison | undefined>;
    open: boolean;
    proposed: boolean;
  }

  let { change, compare, open, proposed }: Props = $props();
  const { files } = useApp();
  let comparison = $state.raw<Comparison>();
  const exists = $derived(
    open && files.entries.some(({ path, kind }) => path === change.path && kind === 'file'),
  );

  $effect(() => {
    if (!open) return;
    compare().then(
      (found) => (comparison = found),
      (error) => (comparison = { summary: messageOf(error) }),
    );
  });
</script>

<details bind:open>
  <summary>
    <span class={change.kind}>{(proposed ? proposals : verbs)[change.kind]}</span>
    {#if change.from}<bdi>{change.from}</bdi> →{/if}
    <bdi>{change.path}</bdi>
  </summary>
  {#if open && comparison}
    {const { diff, summary } = $derived(comparison)}
    {#if diff?.lines.length}<DiffView {diff} />{/if}
    <div class="row small muted">
      <span class="grow">{diff ? `+${diff.added} −${diff.removed} · ` : ''}{summary}</span>
      {#if exists}<button class="quiet" onclick={() => files.open(change.path)}>
          Open file
        </button>{/if}
    </div>
  {/if}
</details>

<style>
  summary {
    padding: 0.15rem 0;
    font-size: 0.92em;
    overflow-wrap: anywhere;
  }
  summary span {
    color: var(--muted);
  }
  summary .created {
    color: var(--good);
  }
  summary .deleted {
    color: var(--danger);
  }
</style>
