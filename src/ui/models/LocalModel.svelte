<script lang="ts">
  import { memoryFor, type Listing } from '../../core/model-host';
  import { formatBytes } from '../../core/wording';
  import { useApp } from '../../state/app';
  import { Attempt } from '../kit/attempt.svelte';
  import Confirm from '../kit/Confirm.svelte';
  import Failure from '../kit/Failure.svelte';
  import ModelRow from './ModelRow.svelte';

  const { listing }: { listing: Listing } = $props();
  const { models } = useApp();
  const { library } = models;
  const { id, label } = $derived(listing);
  const stored = $derived(library.stored[id]);
  const activity = $derived(library.activity[id]);
  const outcome = $derived(library.outcome[id]);
  const obstacle = $derived(library.obstacle(listing));
  const picked = $derived(models.selected?.id === id);
  const detail = $derived.by(() => {
    if (activity?.verb === 'Verifying') return 'Verifying';
    if (activity) return `${formatBytes(activity.done)} of ${formatBytes(activity.total)}`;
    if (stored?.complete) return `${formatBytes(stored.bytes)} on disk`;
    if (stored) return `${formatBytes(stored.bytes)} of ${formatBytes(stored.total)} on disk`;
    return `About ${formatBytes(listing.downloadBytes)} to download`;
  });
  /** The card of the picked model already shows why it failed. */
  const toldAbove = $derived(
    picked && models.status.kind === 'failed' && models.status.message === outcome?.text,
  );
  const damaged = $derived(outcome?.text.includes('damaged'));
  const removal = new Attempt();
  let confirming = $state(false);

  // The library keeps the outcome of each job, failures too.
  const quietly = (job: Promise<void>) => job.catch(() => undefined);

  function remove() {
    confirming = false;
    void removal.run(() => models.remove(id));
  }
</script>

<ModelRow
  {id}
  {label}
  {detail}
  tag={listing.note}
  maxWindow={listing.maxWindow}
  cost={(window) => `${formatBytes(memoryFor(listing, window))} of GPU`}
  present={!!stored?.complete}
  blocked={!!obstacle}
>
  {#snippet actions()}
    {#if activity}
      <button onclick={() => library.pause(id)}>
        {activity.verb === 'Verifying' ? 'Stop' : 'Pause'}
      </button>
    {:else if stored?.complete}
      <button onclick={() => quietly(library.verify(listing))}>Verify</button>
    {:else}
      <button
        disabled={!!obstacle}
        onclick={() => (picked ? models.start() : quietly(library.download(listing)))}
      >
        {damaged ? 'Repair' : stored ? 'Resume' : 'Download'}
      </button>
    {/if}
    {#if stored || library.added.includes(listing)}
      <button class="danger" onclick={() => (confirming = true)}>Delete</button>
    {/if}
  {/snippet}
  {#if activity}
    <progress aria-label="{activity.verb} {label}" value={activity.done} max={activity.total || 1}
    ></progress>
  {/if}
  {#if obstacle && library.gpu && !('problem' in library.gpu)}
    <p class="notice warning small">{obstacle}</p>
  {:else if outcome && !toldAbove}
    <p class={['notice small', { error: outcome.failed }]} role="status">{outcome.text}</p>
  {/if}
  <Failure message={removal.error} />
  {#if confirming}
    <Confirm
      title="Delete {label}?"
      text="This frees {formatBytes(stored?.bytes ?? 0)}. Your files and chats stay as they are."
      verb="Delete the model"
      onconfirm={remove}
      onclose={() => (confirming = false)}
    />
  {/if}
</ModelRow>
