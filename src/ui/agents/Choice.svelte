<script lang="ts" generics="Value">
  interface Props {
    label: string;
    value: Value;
    options: readonly (readonly [value: Value, label: string])[];
    hint?: string;
  }

  let { label, value = $bindable(), options, hint }: Props = $props();
  const id = $props.id();
  // A value from the JSON view or a package must show even if it is not on offer.
  const all = $derived(
    options.some(([option]) => option === value)
      ? options
      : [...options, [value, String(value)] as const],
  );
</script>

<div class="field">
  <label for={id}>{label}</label>
  <select
    {id}
    aria-describedby={hint && `${id}-note`}
    onchange={({ currentTarget }) => (value = all[currentTarget.selectedIndex]?.[0] as Value)}
  >
    {#each all as [option, text], index (index)}
      <option selected={option === value}>{text}</option>
    {/each}
  </select>
  {#if hint}<span id="{id}-note" class="small muted">{hint}</span>{/if}
</div>

<style>
  .field {
    min-width: 0;
  }
</style>
