<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Scissors from '@lucide/svelte/icons/scissors';
  import { WINDOWS } from '../../core/model-host';
  import { counted } from '../../core/wording';
  import { windowLabel } from '../../formats/figures';
  import type { Ablation } from '../../lab/ablation';
  import { useApp } from '../../state/app';
  import type { LabState } from '../../state/lab/lab.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';
  import Choices from './Choices.svelte';

  const { lab }: { lab: LabState } = $props();
  const { agents, models, nav } = useApp();
  const attempt = new Attempt();

  const SIZES = WINDOWS.map((value) => ({ value, label: windowLabel(value) }));
  const PARTS: { value: Ablation['kind']; label: string }[] = [
    { value: 'aid', label: 'Aids' },
    { value: 'description', label: 'Tool descriptions' },
    { value: 'example', label: 'Tool examples' },
  ];

  const { form, suites } = $derived(lab);
  const pickedId = $derived(models.selected?.id);
  let modelIds = $derived(pickedId ? [pickedId] : []);
  let parts = $state(PARTS.map(({ value }) => value));

  const suite = $derived(suites.find(suites.chosen) ?? suites.starter);
  const plan = $derived({
    suite: suite.name,
    tasks: suite.tasks
      .map(({ name }) => name)
      .filter((name) => name.toLowerCase().includes(form.filter.trim().toLowerCase())),
    agents: form.agents.flatMap(
      (name) => agents.definitions.find((one) => one.name === name) ?? [],
    ),
    models: modelIds.flatMap((id) => models.choices.find((one) => one.id === id) ?? []),
    windows: form.windows.toSorted((a, b) => a - b),
    repeats: form.repeats,
  });
  const setups = $derived(plan.agents.length * plan.models.length * plan.windows.length);
  const missing = $derived(
    [
      plan.tasks.length === 0 && 'No task has that in its name.',
      plan.agents.length === 0 && 'Tick at least one agent.',
      models.choices.length === 0 && 'There is no model on this device yet.',
      plan.models.length === 0 && 'Tick at least one model.',
      plan.windows.length === 0 && 'Tick at least one window.',
    ].find(Boolean),
  );
  const blocked = $derived(!!missing || attempt.busy || !!lab.running);
  const remote = $derived(plan.models.some((model) => model.remote));
  const greedy = $derived(plan.agents.every(({ sampling }) => sampling.temperature === 0));
</script>

<section class="card stack" aria-labelledby="new-experiment">
  <h2 id="new-experiment">New experiment</h2>
  <div class="row">
    <label class="field">
      <span class="muted">Suite</span>
      <select bind:value={() => suite.name, (name) => (suites.chosen = name)}>
        {#each suites.all as { name, tasks } (name)}
          <option value={name}>{name} ({counted(tasks.length, 'task')})</option>
        {/each}
      </select>
    </label>
    <label class="field">
      <span class="muted">Only tasks named</span>
      <input type="search" size="16" placeholder="any" bind:value={form.filter} />
    </label>
    <label class="field">
      <span class="muted">Repeats</span>
      <select bind:value={form.repeats}>
        {#each [1, 2, 3, 5, 10] as count (count)}<option value={count}>{count}</option>{/each}
      </select>
    </label>
  </div>
  <Choices
    legend="Agents (the others are compared with the one ticked first)"
    options={agents.definitions.map(({ name }) => ({ value: name, label: name }))}
    bind:chosen={form.agents}
  />
  <Choices
    legend="Models"
    options={models.choices.map(({ id, label }) => ({ value: id, label }))}
    bind:chosen={modelIds}
  />
  <Choices legend="Windows" options={SIZES} bind:chosen={form.windows} />

  {#if form.repeats > 1 && greedy}
    <p class="notice small">
      At temperature 0 every repeat gives the same result. Repeats tell you something once an agent
      samples.
    </p>
  {/if}
  {#if remote}
    <p class="notice warning small">The tasks and their files go to the server that you ticked.</p>
  {/if}
  <Failure message={attempt.error} />

  <div class="row">
    <button class="primary" disabled={blocked} onclick={() => attempt.run(() => lab.start(plan))}>
      <Play size={16} />
      {setups > 1 ? 'Compare' : 'Run'}
    </button>
    <span class="muted small" role="status">
      {#if lab.running}
        Wait for the running experiment, or stop it.
      {:else if attempt.busy}
        Loading the model…
      {:else if missing}
        {missing}
      {:else}
        {counted(setups, 'setup')} on {counted(plan.tasks.length, 'task')}:
        {counted(setups * plan.tasks.length * form.repeats, 'run')}
      {/if}
    </span>
    {#if models.choices.length === 0}<button onclick={() => nav.go('models')}>
        Set up a model
      </button>{/if}
  </div>

  <div class="ablate row">
    <button
      disabled={blocked || setups !== 1 || parts.length === 0}
      onclick={() => attempt.run(() => lab.start(plan, parts))}
    >
      <Scissors size={16} /> Ablate
    </button>
    <Choices
      legend={setups > 1
        ? 'To ablate, tick one agent, one model and one window'
        : 'Run it again with each of these switched off in turn'}
      options={PARTS}
      bind:chosen={parts}
    />
  </div>
</section>

<style>
  .ablate {
    align-items: end;
    gap: 0.75rem;
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
  }
  .field {
    min-width: 0;
  }
</style>
