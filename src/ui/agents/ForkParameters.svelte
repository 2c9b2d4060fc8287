<script lang="ts">
  import type { ForkDefinition } from '../../core/custom-tool';
  import type { Tool } from '../../core/tool';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';

  let {
    fork = $bindable(),
    base,
    index,
  }: { fork: ForkDefinition; base: Tool; index: number } = $props();

  function set(old: string, field: 'name' | 'description' | 'value', text?: string) {
    const all = { ...fork.parameters, [old]: { ...fork.parameters?.[old], [field]: text } };
    const changed = Object.entries(all).filter(([, change]) =>
      Object.values(change).some((part) => part !== undefined),
    );
    fork.parameters = changed.length > 0 ? Object.fromEntries(changed) : undefined;
  }
</script>

{#each Object.entries(base.schema.properties ?? {}) as [old, { description }] (old)}
  <Fields narrow>
    <Field
      label="Name for {old}"
      at={['tools', index, 'parameters', old, 'name']}
      placeholder={old}
      bind:value={() => fork.parameters?.[old]?.name, (text) => set(old, 'name', text)}
    />
    <Field
      label="Description of {old}"
      placeholder={description}
      bind:value={
        () => fork.parameters?.[old]?.description, (text) => set(old, 'description', text)
      }
    />
    <Field
      label="Fixed value of {old}"
      at={['tools', index, 'parameters', old, 'value']}
      placeholder="The model chooses"
      bind:value={
        () => fork.parameters?.[old]?.value?.toString(), (text) => set(old, 'value', text)
      }
    />
  </Fields>
{/each}
