<script lang="ts">
  import type { BinItem } from '../../core/library';
  import { counted, formatBytes } from '../../core/wording';
  import { moment } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import TurnCard from './TurnCard.svelte';
  import { watch } from './watch.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const { files } = useApp();
  const { library } = files;
  const attempt = new Attempt();
  let shown = $state({ bin: 20, turns: 10 });
  let clearing = $state<'bin' | 'history'>();
  let outcome = $state('');
  const bin = watch(files, () => library.bin());
  const history = watch(files, () => library.history(shown.turns));
  const items = $derived(bin.value ?? []);

  const restore = (wanted: BinItem[]) =>
    attempt.run(async () => {
      const paths = await library.restore(wanted.map(({ path, version }) => ({ path, version })));
      outcome = `Restored ${paths.length === 1 ? paths[0] : counted(paths.length, 'file')}`;
    });

  const clear = () =>
    attempt.run(async () => {
      await (clearing === 'bin' ? library.emptyBin() : library.clearHistory());
      clearing = undefined;
    });
</script>

{#snippet confirm(text: string)}
  <div class="notice warning row" role="alert">
    <span>{text}</span>
    <button class="danger" onclick={clear}>Delete for good</button>
    <button onclick={() => (clearing = undefined)}>Cancel</button>
  </div>
{/snippet}

<Dialog title="Bin and history" wide {onclose}>
  {#each [attempt.error, bin.error, history.error].filter(Boolean) as error, index (index)}
    <p class="notice error" role="alert">{error}</p>
  {/each}
  {#if outcome}<p class="notice" role="status">{outcome}</p>{/if}
  <div class="row">
    <h3 class="grow">Bin</h3>
    {#if items.length}
      <button onclick={() => restore(items)}>Restore all</button>
      <button class="danger" onclick={() => (clearing = 'bin')}>Empty bin…</button>
    {/if}
  </div>
  {#if clearing === 'bin'}
    {@render confirm(
      `${counted(items.length, 'file')} will be gone, and changes to them can no longer be undone.`,
    )}
  {/if}
  {#if items.length}
    <ul aria-label="Bin">
      {#each items.slice(0, shown.bin) as item (item.path + item.version)}
        <li class="row">
          <bdi class="grow">{item.path}</bdi>
          <span class="small muted">{formatBytes(item.size)} · {moment(item.deleted)}</span>
          <button class="quiet" aria-label="Restore {item.path}" onclick={() => restore([item])}>
            Restore
          </button>
        </li>
      {/each}
    </ul>
    {#if items.length > shown.bin}<button onclick={() => (shown.bin += 200)}>
        Show more of the bin
      </button>{/if}
  {:else if bin.loaded}
    <span class="muted">The bin is empty. Deleted files wait here until you empty it.</span>
  {/if}

  <div class="row">
    <h3 class="grow">Changes</h3>
    {#if history.value?.length}
      <button class="danger" onclick={() => (clearing = 'history')}>Clear history…</button>
    {/if}
  </div>
  {#if clearing === 'history'}
    {@render confirm(
      'Earlier versions will be gone, and no change so far can be undone. Your files and the bin stay.',
    )}
  {/if}
  {#each history.value ?? [] as record (record.turn)}
    <TurnCard {record} dated />
  {:else}
    {#if history.loaded}<span class="muted">
        Nothing has changed yet. Every change, yours or the agent's, can be undone here.
      </span>{/if}
  {/each}
  {#if history.value?.length === shown.turns}<button onclick={() => (shown.turns += 20)}>
      Show earlier changes
    </button>{/if}
</Dialog>

<style>
  ul {
    margin: 0;
    padding: 0;
  }
  li {
    border-top: 1px solid var(--line);
  }
  bdi {
    min-width: 10rem;
    overflow-wrap: anywhere;
  }
  li button {
    color: var(--accent);
  }
</style>
