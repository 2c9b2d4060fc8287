<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { untrack } from 'svelte';
  import { parameterTypes, type ParameterDefinition } from '../../core/custom-tool';
  import type { FieldPath } from '../../design/problems';
  import { freeName } from '../../state/agents/library';
  import Check from './Check.svelte';
  import Choice from './Choice.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import Item from './Item.svelte';

  interface Props {
    parameters: Record<string, ParameterDefinition>;
    at: FieldPath;
  }

  let { parameters = $bindable(), at }: Props = $props();

  // Rows, since a record has no identity for a parameter while its name is being typed.
  let rows = $state(
    untrack(() => Object.entries(parameters).map(([name, spec]) => ({ name, spec }))),
  );
  const names = $derived(rows.map(({ name }) => name));
  // A name given twice gets a key that is refused, so that neither row is lost.
  const keys = $derived(
    names.map((name, i) => (names.indexOf(name) < i ? `${name} (again, ${i})` : name)),
  );

  $effect(() => {
    parameters = Object.fromEntries(rows.map(({ spec }, i) => [keys[i], spec]));
  });

  function retype(spec: ParameterDefinition, type: ParameterDefinition['type']) {
    Object.assign(spec, {
      type,
      default: undefined,
      enum: undefined,
      minimum: undefined,
      maximum: undefined,
    });
  }

  function add() {
    rows.push({
      name: freeName('text', (name) => names.includes(name), '_'),
      spec: { type: 'string' },
    });
  }
</script>

{#each rows as row, index (row)}
  {const { spec } = $derived(row)}
  <Item title="Parameter {index + 1}" bind:list={rows} {index}>
    <Fields narrow>
      <Field
        label="Parameter name"
        at={[...at, keys[index] ?? '']}
        required
        bind:value={row.name}
      />
      <Choice
        label="Type"
        options={parameterTypes.map((type) => [type, type] as const)}
        bind:value={() => spec.type, (type) => retype(spec, type)}
      />
      <Field label="Meaning" bind:value={spec.description} />
      {#key spec.type}
        <Field
          label="Default"
          as={spec.type === 'string' ? 'text' : 'json'}
          bind:value={spec.default}
        />
        {#if spec.type === 'string'}
          <Field label="Choices" as="list" bind:value={spec.enum} />
        {:else if spec.type !== 'boolean'}
          <Field label="Minimum" as="number" bind:value={spec.minimum} />
          <Field label="Maximum" as="number" bind:value={spec.maximum} />
        {/if}
      {/key}
    </Fields>
    <Check label="Optional" bind:checked={spec.optional} />
  </Item>
{/each}
<div><button onclick={add}><Plus size={16} /> Add a parameter</button></div>
