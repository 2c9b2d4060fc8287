<script lang="ts" generics="Value">
  interface Props {
    legend: string;
    options: { value: Value; label: string }[];
    /** In the order in which they were ticked. */
    chosen: Value[];
  }

  let { legend, options, chosen = $bindable() }: Props = $props();

  function toggle(value: Value) {
    chosen = chosen.includes(value) ? chosen.filter((one) => one !== value) : [...chosen, value];
  }
</script>

<fieldset hidden={options.length === 0}>
  <legend class="small muted">{legend}</legend>
  <div class="row">
    {#each options as { value, label } (value)}
      <label>
        <input type="checkbox" checked={chosen.includes(value)} onchange={() => toggle(value)} />
        {label}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    margin-bottom: 0.2rem;
    padding: 0;
  }
  .row {
    gap: 0.35rem;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    padding: 0.2rem 0.7rem 0.2rem 0.4rem;
    border: 1px solid var(--line);
    border-radius: 1rem;
    font-size: 0.92em;
    cursor: pointer;
    overflow-wrap: anywhere;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
</style>
