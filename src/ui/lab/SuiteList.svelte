<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { counted } from '../../core/wording';
  import type { SuitesState } from '../../state/lab/suites.svelte';
  import { download } from '../kit/download';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';
  import DeleteButton from './DeleteButton.svelte';
  import FilePicker from '../kit/FilePicker.svelte';

  const { suites }: { suites: SuitesState } = $props();
  const attempt = new Attempt();
  const PAGE = 100;
  let imported = $state('');
  let shown = $state(PAGE);

  const take = (files: File[]) =>
    attempt.run(async () => {
      imported = '';
      const { name, tasks } = await suites.import(files);
      imported = `Imported ${name}, with ${counted(tasks.length, 'task')}.`;
    });
</script>

<section class="stack" aria-labelledby="suites">
  <div class="row">
    <h2 id="suites" class="grow">Suites</h2>
    <FilePicker label="Import a folder" onpick={take} />
    <FilePicker label="Import a zip or file" accept=".zip,.json,.jsonl" multiple onpick={take} />
  </div>
  <p class="muted small">
    A suite holds task folders, Replio fixtures or single-call cases. Any chat can be turned into a
    task, too.
  </p>
  <Failure message={attempt.error} />
  {#if imported}<p class="notice" role="status">{imported}</p>{/if}
  {#each suites.all as suite (suite.name)}
    <details class="card">
      <summary>
        <strong>{suite.name}</strong>
        <span class="muted">{counted(suite.tasks.length, 'task')}</span>
        {#if suite === suites.starter}<span class="badge">Bundled</span>{/if}
      </summary>
      <ul>
        {#each suite.tasks.slice(0, shown) as task (task.name)}
          <li>
            <button class="quiet" onclick={() => (suites.opened = { suite, task })}>
              <span>{task.name}</span>
              <span class="muted small">{task.turns[0]}</span>
            </button>
          </li>
        {/each}
      </ul>
      <div class="row">
        {#if suite.tasks.length > shown}<button onclick={() => (shown += PAGE)}>
            Show more
          </button>{/if}
        <button
          aria-label="Export {suite.name}"
          onclick={() => attempt.run(async () => download(`${suite.name}.zip`, suites.zip(suite)))}
        >
          <Download size={16} /> Export
        </button>
        {#if suite !== suites.starter}
          <DeleteButton
            what={suite.name}
            ondelete={() => attempt.run(() => suites.remove(suite))}
          />
        {/if}
      </div>
    </details>
  {/each}
</section>

<style>
  h2.grow {
    flex-basis: auto;
  }
  details {
    padding-block: 0.55rem;
    overflow-wrap: anywhere;
  }
  ul {
    margin: 0.5rem 0;
    padding: 0;
    list-style: none;
  }
  li button {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    gap: 0 0.75rem;
    width: 100%;
    text-align: left;
  }
  li span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
