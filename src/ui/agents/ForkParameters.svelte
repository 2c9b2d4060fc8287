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

  function set(old: string, field: 'name' | 'description', text?: string) {
    const all = { ...fork.parameters, [old]: { ...fork.parameters?.[old], [field]: text } };
    const changed = Object.entries(all).filter(([, change]) => change.name ?? change.description);
    fork.parameters = changed.length > 0 ? Object.fromEntries(changed) : undefined;
  }
</script>

{#each Object.entries(base.schema.properties ?? {}) as [old, { description }] (old)}
  <Fields narrow>
    <Field
      label="Name for {old}"
      at={['tools', index, 'parameters', old]}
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
  </Fields>
{/each}
