<script lang="ts">
  import { memoryFor } from '../../core/model-host';
  import { formatBytes } from '../../core/wording';
  import { useApp } from '../../state/app';
  import GpuNotice from './GpuNotice.svelte';
  import PickedModel from './PickedModel.svelte';

  const { models, nav } = useApp();
  const { library } = models;
  const offers = $derived(
    library.listings.filter((listing) => !library.obstacle(listing)).slice(0, 2),
  );
</script>

{#if models.selected}
  <PickedModel {...models.selected} />
  <a class="small" href="#/models">Pick another model</a>
{:else if library.gpu}
  <section class="card stack" aria-label="Pick a model">
    <h3>{offers.length ? 'Pick a model' : 'Models cannot run in this browser'}</h3>
    <GpuNotice />
    {#if offers.length}
      <div class="offers">
        {#each offers as listing, place (listing.id)}
          <button class={{ primary: place === 0 }} onclick={() => models.select(listing.id)}>
            <strong>{listing.label}</strong>
            <span class="small">{listing.note}</span>
            <span class="small">
              {formatBytes(listing.downloadBytes)} download,
              {formatBytes(memoryFor(listing, listing.defaultWindow))} of GPU memory
            </span>
          </button>
        {/each}
      </div>
    {/if}
    <div class="row small">
      {#if offers.length}
        <span class="muted grow">It downloads once, and then works offline.</span>
      {/if}
      <button onclick={() => nav.go('models')}>
        {offers.length ? 'More models' : 'Add a model server'}
      </button>
    </div>
  </section>
{/if}

<style>
  .offers {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr));
    gap: 0.5rem;
  }
  .offers button {
    flex-direction: column;
    align-items: start;
    justify-content: start;
    gap: 0;
    padding: 0.6rem 0.8rem;
    text-align: left;
  }
</style>
