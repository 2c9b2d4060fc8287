<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { VarDefinition } from '../../core/variable';
  import type { AgentDraft } from '../../state/agents/draft.svelte';
  import { freeName } from '../../state/agents/library';
  import { varKey } from '../../state/agents/agents.svelte';
  import { useApp } from '../../state/app';
  import Check from './Check.svelte';
  import Choice from './Choice.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import Item from './Item.svelte';
  import ScriptField from './ScriptField.svelte';
  import Section from './Section.svelte';

  const { draft }: { draft: AgentDraft } = $props();
  const { agents } = useApp();
  const agent = $derived(draft.value);
  const BLANK = {
    literal: { kind: 'literal' },
    file: { kind: 'file', path: '' },
    clock: { kind: 'clock' },
    script: { kind: 'script', script: "return 'value';" },
  } as const;
  let stored = $state<Record<string, boolean>>({});

  $effect(() => {
    const { name: owner = '', vars = [] } = draft.original ?? {};
    for (const { name } of vars) {
      void agents.secret(varKey(owner, name)).then((value) => (stored[name] = Boolean(value)));
    }
  });

  function setKind(
    { name, description, secret }: VarDefinition,
    index: number,
    kind: VarDefinition['kind'],
  ) {
    agent.vars[index] = { ...BLANK[kind], name, description, secret };
  }

  function add() {
    const name = freeName('value', (name) => agent.vars.some((other) => other.name === name), '_');
    agent.vars.push({ kind: 'literal', name });
  }
</script>

<Section
  title="Vars"
  note="Values for read_var, and for the tools and hooks that you grant them to. A secret one never reaches the model, the chat, a package or a backup."
>
  {#each agent.vars as entry, index (entry)}
    {const at = $derived((field: string) => ['vars', index, field])}
    <Item title="Var {index + 1}" bind:list={agent.vars} {index}>
      <Fields narrow>
        <Field label="Var name" at={at('name')} required bind:value={entry.name} />
        <Choice
          label="Kind"
          options={Object.values(BLANK).map(({ kind }) => [kind, kind] as const)}
          bind:value={() => entry.kind, (kind) => setKind(entry, index, kind)}
        />
        <Field label="Meaning" at={at('description')} bind:value={entry.description} />
        {#if entry.kind === 'literal' && entry.secret}
          <Field
            label="Value"
            secret
            placeholder={stored[entry.name] ? 'Stored. Type to replace' : 'Not set'}
            bind:value={entry.value}
          />
        {:else if entry.kind === 'literal'}
          <Field label="Value" rows={1} bind:value={entry.value} />
        {:else if entry.kind === 'file'}
          <Field label="Path" at={at('path')} required bind:value={entry.path} />
        {:else if entry.kind === 'clock'}
          <Choice
            label="Shows"
            options={[
              [undefined, 'Date and time'],
              ['date', 'Date'],
              ['time', 'Time'],
            ]}
            bind:value={entry.format}
          />
        {/if}
      </Fields>
      {#if entry.kind === 'script'}
        <ScriptField
          label="Var script"
          at={at('script')}
          hint="Return the value."
          bind:value={entry.script}
        />
      {/if}
      <Check
        label="Secret"
        hint={entry.secret && entry.kind !== 'literal'
          ? 'Its file or script is still backed up. Keep keys in a literal.'
          : undefined}
        bind:checked={entry.secret}
      />
    </Item>
  {/each}
  <div><button onclick={add}><Plus size={16} /> Add a var</button></div>
</Section>
