<script lang="ts">
  import { messageOf } from '../../core/failure';
  import type { Change } from '../../core/files';
  import type { Comparison } from '../../core/library';
  import { folderOf, nameOf } from '../../core/path';
  import { useApp } from '../../state/app';
  import Fold from '../kit/Fold.svelte';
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

<Fold bind:open>
  {#snippet line()}
    <span class="line">
      <span class={change.kind}>{(proposed ? proposals : verbs)[change.kind]}</span>
      {#if change.from}<bdi>{change.from}</bdi> →{/if}
      <bdi>
        {change.from && nameOf(change.from) === nameOf(change.path)
          ? `${folderOf(change.path)}/`
          : change.path}
      </bdi>
    </span>
  {/snippet}
  {#if comparison}
    {const { diff, summary } = $derived(comparison)}
    {#if diff?.lines.length}<DiffView {diff} />{/if}
    <div class="row small muted">
      <span class="grow">{diff ? `+${diff.added} −${diff.removed} · ` : ''}{summary}</span>
      {#if exists}<button class="quiet" onclick={() => files.open(change.path)}>
          Open file
        </button>{/if}
    </div>
  {/if}
</Fold>

<style>
  .line {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  bdi {
    color: var(--text);
  }
  .created {
    color: var(--good);
  }
  .deleted {
    color: var(--danger);
  }
</style>
