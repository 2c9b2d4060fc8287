<script lang="ts">
  import Redo2 from '@lucide/svelte/icons/redo-2';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import type { TurnChanges } from '../../core/library';
  import { counted } from '../../core/wording';
  import { moment } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';
  import ChangeList from './ChangeList.svelte';
  import { describeChanges } from './wording';

  const { record, dated = false }: { record: TurnChanges; dated?: boolean } = $props();
  const { files } = useApp();
  const attempt = new Attempt();
  let conflicts = $state.raw<string[]>([]);
  const verb = $derived(record.undone ? 'Redo' : 'Undo');
  const Icon = $derived(record.undone ? Redo2 : Undo2);

  function revert(force: boolean) {
    if (attempt.busy) return;
    void attempt.run(async () => {
      conflicts = await files.library.revert(record.turn, !record.undone, force);
      await files.refresh();
    });
  }
</script>

<div class="card stack" role="group" aria-label="Changes">
  <div class="row">
    <span class="grow">
      <strong>{describeChanges(record.changes)}</strong>
      {#if record.undone}<span class="badge">Undone</span>{/if}
      {#if dated}<span class="small muted">{moment(record.at)}</span>{/if}
    </span>
    <button aria-busy={attempt.busy} onclick={() => revert(false)}><Icon size={15} />{verb}</button>
  </div>
  {#if conflicts.length}
    <div class="notice warning stack" role="alert">
      <span>
        {counted(conflicts.length, 'file has', 'files have')} changed since:
        {conflicts.slice(0, 5).join(', ')}{conflicts.length > 5 ? '…' : '.'}
        If you go on, the newer versions move to the bin.
      </span>
      <div class="row">
        <button onclick={() => revert(true)}>{verb} anyway</button>
        <button onclick={() => (conflicts = [])}>Keep as it is</button>
      </div>
    </div>
  {/if}
  <Failure message={attempt.error} />
  <ChangeList
    changes={record.changes}
    folded={dated}
    compare={(change) => files.library.compare(record.turn, change)}
  />
</div>

<style>
  .card {
    gap: 0.35rem;
    padding: 0.55rem 0.8rem;
  }
  strong {
    font-weight: 600;
  }
  button {
    padding-block: 0.2rem;
    font-size: 0.92em;
  }
</style>
