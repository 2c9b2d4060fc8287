<script lang="ts">
  import { sum } from '../../core/sum';
  import { formatBytes } from '../../core/wording';
  import { useApp } from '../../state/app';
  import Failure from '../kit/Failure.svelte';
  import AddServer from './AddServer.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import GpuNotice from './GpuNotice.svelte';
  import LocalModel from './LocalModel.svelte';
  import ModelRow from './ModelRow.svelte';
  import OtherSources from './OtherSources.svelte';
  import PickedModel from './PickedModel.svelte';

  const SUGGESTED = 2;
  const KINDS = { llama: 'llama-server', openai: 'token counts are estimates' };

  const { models } = useApp();
  const { library, servers } = models;
  const removal = new Attempt();
  let showAll = $state(false);
  const shown = $derived(
    library.listings.filter(
      (listing, place) =>
        showAll ||
        place < SUGGESTED ||
        library.stored[listing.id] ||
        library.added.includes(listing) ||
        listing.id === models.selected?.id,
    ),
  );
  const used = $derived(sum(Object.values(library.stored), ({ bytes }) => bytes));

  // Another tab may have downloaded or deleted a model.
  void models.ready.then(() => library.refresh()).catch(() => undefined);
</script>

<div class="page stack">
  <h1>Models</h1>
  <GpuNotice />
  {#if models.selected}<PickedModel {...models.selected} />{/if}

  <h2>On this device</h2>
  <p class="muted">
    A larger window holds more of a chat and needs more GPU memory. Models take
    {formatBytes(used)}{#if library.freeBytes !== undefined}, and the browser reports {formatBytes(
        library.freeBytes,
      )} free{/if}.
  </p>
  <ul class="stack">
    {#each shown as listing (listing.id)}<LocalModel {listing} />{/each}
  </ul>
  {#if shown.length < library.listings.length}
    <div><button onclick={() => (showAll = true)}>Show all models</button></div>
  {/if}

  <h2>Model servers</h2>
  <p class="muted">
    Add a llama-server or any OpenAI-compatible server, then use it here or name it in an agent.
    Your messages, and the files that the agent reads, are sent to it.
  </p>
  {#if servers.all.length}
    <ul class="stack">
      {#each servers.all as { id, url, protocol, maxWindow } (id)}
        <ModelRow
          {id}
          label={id}
          tag="Remote"
          remote
          detail="{url}, {KINDS[protocol]}"
          {maxWindow}
          present
        >
          {#snippet actions()}
            <button class="danger" onclick={() => removal.run(() => models.remove(id))}>
              Remove
            </button>
          {/snippet}
        </ModelRow>
      {/each}
    </ul>
  {/if}
  <Failure message={removal.error} />
  <AddServer />

  <h2>Other sources</h2>
  <OtherSources />
</div>

<style>
  h2 {
    margin-top: 1rem;
  }
  p.muted {
    margin: 0;
  }
  ul {
    gap: 0.5rem;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .page :global(.fields) {
    align-items: end;
  }
  .page :global(.fields .field) {
    flex: 1 1 13rem;
    min-width: 0;
  }
</style>
