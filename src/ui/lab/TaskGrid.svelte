<script lang="ts">
  import type { Experiment, Setup } from '../../lab/experiment';
  import SetupName from './SetupName.svelte';
  import { trialsOf, type Side } from './side';

  interface Props {
    experiment: Experiment;
    onread: (task: string, sides: Side[]) => void;
  }

  const { experiment, onread }: Props = $props();
  const CELLS_AT_A_TIME = 300;
  const MOST_NAMED_COLUMNS = 4;
  let pages = $state(1);

  const { setups, tasks } = $derived(experiment);
  const shown = $derived(tasks.slice(0, pages * Math.ceil(CELLS_AT_A_TIME / setups.length)));
  const columns = $derived(
    setups.map((setup) => ({ setup, trials: trialsOf({ experiment, setup }) })),
  );

  /** A run is read beside the baseline's, and the baseline's beside the second setup's. */
  function read(task: string, setup: Setup) {
    const pair = setup === setups[0] ? setups.slice(0, 2) : [...setups.slice(0, 1), setup];
    onread(
      task,
      pair.map((one) => ({ experiment, setup: one })),
    );
  }
</script>

<section class="stack" aria-labelledby="every-task">
  <h2 id="every-task">Every task</h2>
  <div class="card scroll">
    <table>
      <thead>
        <tr>
          <th scope="col">Task</th>
          {#each setups as { label }, index (label)}
            <th scope="col" title={label}>
              <SetupName {index} label={setups.length > MOST_NAMED_COLUMNS ? undefined : label} />
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each shown as task (task)}
          <tr>
            <th scope="row">{task}</th>
            {#each columns as { setup, trials } (setup.label)}
              {const runs = $derived(trials.filter((trial) => trial.task === task))}
              {const passes = $derived(runs.filter(({ passed }) => passed).length)}
              <td>
                {#if runs.length > 0}
                  <button
                    class={{ all: passes === runs.length, none: passes === 0 }}
                    aria-label="{task} with {setup.label}: {passes}/{runs.length} solved"
                    onclick={() => read(task, setup)}
                  >
                    {runs.length > 1 ? `${passes}/${runs.length}` : passes ? '✓' : '✕'}
                  </button>
                {/if}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if shown.length < tasks.length}
    <div class="row"><button onclick={() => pages++}>Show more tasks</button></div>
  {/if}
</section>

<style>
  section {
    content-visibility: auto;
    contain-intrinsic-size: auto 30rem;
  }
  .card {
    padding-block: 0.3rem;
  }
  table {
    width: 100%;
  }
  tr > * {
    padding: 0.2rem 0.25rem;
    text-align: center;
  }
  tr > :first-child {
    min-width: 8rem;
    padding-left: 0;
    font-weight: 400;
    text-align: left;
    overflow-wrap: anywhere;
  }
  tbody tr:last-child > * {
    border: 0;
  }
  td button {
    min-width: 2rem;
    height: 1.55rem;
    padding: 0 0.35rem;
    border-color: transparent;
    background: var(--warning-wash);
    font-size: 0.85em;
    vertical-align: middle;
  }
  td .all {
    background: var(--good-wash);
    color: var(--good);
  }
  td .none {
    background: var(--danger-wash);
    color: var(--danger);
  }
</style>
