<script lang="ts">
  import { counted } from '../../core/wording';
  import { points, pValue } from '../../formats/figures';
  import type { Experiment } from '../../lab/experiment';
  import { analysis } from '../../state/lab/analysis';
  import type { LabState } from '../../state/lab/lab.svelte';
  import DiffView from '../files/DiffView.svelte';
  import { startedAt, trialsOf, type Side } from './side';
  import TaskChips from './TaskChips.svelte';
  import Verdict from './Verdict.svelte';

  interface Props {
    lab: LabState;
    experiment: Experiment;
    onread: (task: string, sides: Side[]) => void;
  }

  const { lab, experiment, onread }: Props = $props();
  /** With fewer flips, even all going one way happens by chance more than one time in twenty. */
  const FEWEST_TELLING_FLIPS = 6;

  const earlier = $derived(
    lab.experiments.filter(({ id, suite }) => id !== experiment.id && suite === experiment.suite),
  );
  const sides = $derived(
    [experiment, ...earlier]
      .flatMap((one) => one.setups.map((setup) => ({ experiment: one, setup })))
      .filter(({ experiment, setup }) =>
        experiment.trials.some((trial) => trial.setup === setup.label),
      )
      .map((side) => ({ ...side, key: `${side.experiment.id}/${side.setup.label}` })),
  );
  const nameOf = (side: Side) =>
    side.setup.label +
    (side.experiment.id === experiment.id ? '' : `, ${startedAt(side.experiment)}`);

  let picked = $state<(string | undefined)[]>([]);
  const usual = $derived(
    experiment.setups.length > 1 ? [sides[0], sides[1]] : [sides[1], sides[0]],
  );
  const [from, to] = $derived(
    usual.map((side, i) => sides.find(({ key }) => key === picked[i]) ?? side),
  );
</script>

{#if from && to}
  {const comparison = $derived(analysis.compare(trialsOf(from), trialsOf(to)))}
  {const { gained, lost, difference, interval, tasks, p } = $derived(comparison)}
  {const diff = $derived(analysis.diff(from.setup, to.setup))}
  <section class="stack" aria-labelledby="flips">
    <h2 id="flips">What changed</h2>
    <div class="card stack">
      <div class="row">
        {#each [from, to] as side, i (i)}
          <label class="row">
            <span class="muted">{i === 0 ? 'From' : 'To'}</span>
            <select
              value={side.key}
              onchange={({ currentTarget }) => (picked[i] = currentTarget.value)}
            >
              {#each sides as one (one.key)}<option value={one.key}>{nameOf(one)}</option>{/each}
            </select>
          </label>
        {/each}
      </div>
      {#if tasks === 0}
        <p class="muted">These two have no task in common. Pick another pair.</p>
      {:else}
        <p>
          <Verdict {comparison} />
          <strong>{points(difference)} points</strong> on {counted(tasks, 'task')}
          <span class="muted">
            (95% interval {interval.map(points).join(' to ')}; {pValue(p)} for this pair alone).
            {#if gained.length + lost.length < FEWEST_TELLING_FLIPS}
              It takes at least {FEWEST_TELLING_FLIPS} flipped tasks to tell a change from noise.
            {/if}
          </span>
        </p>
        <div class="flips">
          {#each [['Gained', gained], ['Lost', lost]] as const as [title, flips] (title)}
            <div class="stack {title.toLowerCase()}" role="group" aria-label={title}>
              <h3>{title}: {counted(flips.length, 'task')}</h3>
              <TaskChips
                tasks={flips.map(({ task }) => task)}
                onpick={(task) => onread(task, [from, to])}
              />
            </div>
          {/each}
        </div>
      {/if}
      <h3>The two definitions</h3>
      {#if diff.lines.length > 0}
        <DiffView {diff} />
      {:else}
        <p class="muted">They are the same, and so are the model and the window.</p>
      {/if}
    </div>
  </section>
{/if}

<style>
  label {
    flex-wrap: nowrap;
    min-width: 0;
  }
  select {
    min-width: 0;
  }
  .flips {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
    gap: 0.75rem;
  }
  .flips > div {
    gap: 0.4rem;
    padding: 0.6rem 0.75rem;
    border-radius: var(--radius);
  }
  .gained {
    background: var(--good-wash);
  }
  .lost {
    background: var(--danger-wash);
  }
</style>
