<script lang="ts">
  import { WINDOWS } from '../../core/model-host';
  import { windowLabel } from '../../formats/figures';
  import type { AgentDraft } from '../../state/agents/draft.svelte';
  import { useApp } from '../../state/app';
  import Check from './Check.svelte';
  import Choice from './Choice.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import Section from './Section.svelte';

  const { draft }: { draft: AgentDraft } = $props();
  const { models, skills, files } = useApp();
  const agent = $derived(draft.value);
  const everySkill = $derived(agent.skills.includes('*'));
  const skillNames = $derived(new Set([...skills.all.map(({ name }) => name), ...agent.skills]));
  const remote = $derived(models.choices.find(({ id }) => id === agent.model)?.remote);
  const prompts = $derived(
    files.entries.filter(({ path }) => /\.(md|txt)$/i.test(path)).slice(0, 50),
  );
  const SAMPLING = [
    ['temperature', 'Temperature', '0 always takes the likeliest token.'],
    ['top_p', 'Top p', ''],
    ['top_k', 'Top k', '0 keeps every token.'],
    ['presence_penalty', 'Presence penalty', ''],
    ['thinking_tokens', 'Thinking tokens', 'For each step. 0 turns thinking off.'],
    ['seed', 'Seed', ''],
  ] as const;

  function select(name: string, on?: boolean) {
    agent.skills = on ? [...agent.skills, name] : agent.skills.filter((other) => other !== name);
  }
</script>

<Section
  title="Prompt"
  note="State the role, what done means and the form of the answer. Put procedures in skills, and what must never happen in rules."
>
  <Fields>
    <Field label="Name" at={['name']} required bind:value={agent.name} />
    <Field
      label="Prompt file"
      at={['system_prompt_file']}
      placeholder="In place of the text below"
      suggestions={prompts.map(({ path }) => path)}
      bind:value={agent.system_prompt_file}
    />
    <Field label="Description" rows={1} required bind:value={agent.description} />
    <Field label="System prompt" at={['system_prompt']} rows={5} bind:value={agent.system_prompt} />
  </Fields>
</Section>

<Section title="Model">
  <Fields>
    <Choice
      label="Runs on"
      options={[
        [undefined, 'The model that you picked'],
        ...models.choices.map(
          ({ id, label, remote }) => [id, remote ? `${label} (server)` : label] as const,
        ),
      ]}
      hint={remote ? 'Its chats, with the file text in them, go to this server.' : undefined}
      bind:value={agent.model}
    />
    <Choice
      label="Window"
      options={[
        [undefined, 'The window that you picked'],
        ...WINDOWS.map((size) => [size, `${windowLabel(size)} tokens`] as const),
      ]}
      bind:value={agent.context_window_tokens}
    />
    {#each SAMPLING as [key, label, hint] (key)}
      <Field {label} {hint} as="number" at={['sampling', key]} bind:value={agent.sampling[key]} />
    {/each}
  </Fields>
</Section>

<Section title="Skills" note="A skill costs nothing until it is loaded.">
  <Fields>
    <Check label="Every skill" bind:checked={() => everySkill, (on) => select('*', on)} />
    {#each [...skillNames].filter((name) => name !== '*') as name (name)}
      <Check
        label={name}
        disabled={everySkill}
        bind:checked={() => everySkill || agent.skills.includes(name), (on) => select(name, on)}
      />
    {/each}
  </Fields>
  <Check
    label="Let the model load skills"
    hint="Adds list_skills and load_skill. Without them, skills load by /name or when a request matches."
    bind:checked={agent.skill_tools}
  />
</Section>
