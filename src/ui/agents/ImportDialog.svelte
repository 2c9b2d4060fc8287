<script lang="ts">
  import { untrack } from 'svelte';
  import type { Problem } from '../../design/problems';
  import { problemsOf } from '../../state/agents/draft.svelte';
  import { inspectPackage, installPackage, type Offer } from '../../state/agents/library';
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import Fold from '../kit/Fold.svelte';
  import Problems from './Problems.svelte';

  const { file, onclose }: { file: File; onclose: () => void } = $props();
  const { agents } = useApp();
  const reading = untrack(() => inspectPackage(agents, file));
  let problems = $state.raw<Problem[]>([]);
  let busy = $state(false);

  async function install(offer: Offer) {
    busy = true;
    await installPackage(agents, offer).then(onclose, (error) => (problems = problemsOf(error)));
    busy = false;
  }
</script>

<Dialog title="Import {file.name}" {onclose}>
  {#await reading}
    <span class="muted" role="status">Reading the package…</span>
  {:then offer}
    {const { definition, contains, asks, warnings, skills } = $derived(offer)}
    <span><strong>{definition.name}</strong> {definition.description}</span>
    <h3>It contains</h3>
    <dl>
      {#each contains as { title, items } (title)}
        <dt class="muted">{title}</dt>
        <dd>{items.join(', ')}</dd>
      {/each}
    </dl>
    <h3>It asks for</h3>
    <ul aria-label="It asks for">
      {#each asks as ask, index (index)}<li>{ask}</li>{:else}<li>Nothing but the model.</li>{/each}
    </ul>
    {#each warnings as warning, index (index)}<p class="notice warning small">{warning}</p>{/each}
    <Fold>
      {#snippet line()}Read all of it{/snippet}
      <pre>{JSON.stringify(definition, null, 2)}</pre>
      {#each skills as { name, body } (name)}<h3>{name}</h3>
        <pre>{body}</pre>{/each}
    </Fold>
    <span class="muted small">Nothing in it has run. Your own rules will hold for it.</span>
    <Problems {problems} />
    <div class="row">
      <button class="primary" disabled={busy} onclick={() => install(offer)}>Install</button>
      <button onclick={onclose}>Cancel</button>
    </div>
  {:catch error}
    <Problems problems={problemsOf(error)} lines />
    <span class="muted small">Nothing was imported.</span>
  {/await}
</Dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0.2rem 0.9rem;
  }
  dl,
  dd,
  ul,
  span {
    margin: 0;
    overflow-wrap: anywhere;
  }
  ul {
    padding-left: 1.2rem;
  }
</style>
