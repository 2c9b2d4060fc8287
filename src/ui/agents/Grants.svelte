<script lang="ts">
  import Check from './Check.svelte';

  interface Props {
    /** The agent's vars. */
    names: string[];
    granted: string[];
  }

  let { names, granted = $bindable() }: Props = $props();

  function set(name: string, on?: boolean) {
    granted = on ? [...granted, name] : granted.filter((other) => other !== name);
  }
</script>

{#if names.length + granted.length > 0}
  <div class="row small" role="group" aria-label="Vars it may read">
    <span>Vars it may read:</span>
    {#each new Set([...names, ...granted]) as name (name)}
      <Check label={name} bind:checked={() => granted.includes(name), (on) => set(name, on)} />
    {/each}
  </div>
{/if}
