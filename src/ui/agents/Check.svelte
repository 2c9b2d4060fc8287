<script lang="ts">
  interface Props {
    label: string;
    checked: boolean | undefined;
    hint?: string;
    disabled?: boolean;
  }

  let { label, checked = $bindable(), hint, disabled }: Props = $props();
  const id = $props.id();
</script>

<div>
  <input
    {id}
    {disabled}
    type="checkbox"
    checked={checked ?? false}
    aria-describedby={hint && `${id}-note`}
    onchange={({ currentTarget }) => (checked = currentTarget.checked)}
  />
  <span>
    <label for={id}>{label}</label>
    {#if hint}<span id="{id}-note" class="small muted">{hint}</span>{/if}
  </span>
</div>

<style>
  div {
    display: flex;
    align-items: baseline;
    gap: 0.4rem;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  input {
    flex: none;
    translate: 0 0.1rem;
  }
  .small {
    display: block;
  }
</style>
