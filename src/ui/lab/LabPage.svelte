<script lang="ts">
  import { messageOf } from '../../core/failure';
  import { useApp } from '../../state/app';
  import ExperimentList from './ExperimentList.svelte';
  import ExperimentView from './ExperimentView.svelte';
  import NewExperiment from './NewExperiment.svelte';
  import SuiteList from './SuiteList.svelte';
  import TaskDialog from './TaskDialog.svelte';

  const loading = useApp()
    .lab()
    .then(async (lab) => (await lab.refresh(), lab));
</script>

<div class="page stack">
  {#await loading}
    <p class="muted" role="status">Opening the lab…</p>
  {:then lab}
    {const opened = $derived(lab.experiments.find(({ id }) => id === lab.openedId))}
    {#if opened}
      {#key opened.id}<ExperimentView {lab} experiment={opened} />{/key}
    {:else}
      <header>
        <h1>Lab</h1>
        <p class="muted">
          Change one thing, run the same tasks, read what happened. Each task runs in a throwaway
          workspace, never on your files.
        </p>
      </header>
      <NewExperiment {lab} />
      <ExperimentList {lab} />
      <SuiteList suites={lab.suites} />
    {/if}
    {#if lab.suites.opened}
      <TaskDialog suites={lab.suites} {...lab.suites.opened} />
    {/if}
  {:catch error}
    <h1>Lab</h1>
    <p class="notice error" role="alert">The lab could not be opened. {messageOf(error)}</p>
  {/await}
</div>

<style>
  .page {
    gap: 1.75rem;
  }
  .page :global(:is(p, h1, h2, h3)) {
    overflow-wrap: anywhere;
  }
  .page :global(.stack > p) {
    margin: 0;
  }
  header p {
    margin: 0.35rem 0 0;
  }
</style>
