<script lang="ts" generics="Name extends string">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    names: readonly Name[];
    current: Name;
    /** Those that hold a problem. */
    marked?: Name[];
    locked?: boolean;
    children: Snippet;
  }

  let {
    label,
    names,
    current = $bindable(),
    marked = [],
    locked = false,
    children,
  }: Props = $props();
  const id = $props.id();

  function onkeydown({ key }: KeyboardEvent) {
    const step = { ArrowRight: 1, ArrowLeft: names.length - 1 }[key];
    if (step === undefined || locked) return;
    const index = (names.indexOf(current) + step) % names.length;
    current = names[index] ?? current;
    document.getElementById(`${id}-${index}`)?.focus();
  }
</script>

<div role="tablist" aria-label={label}>
  {#each names as name, index (name)}
    <button
      id="{id}-{index}"
      role="tab"
      aria-selected={name === current}
      class={{ marked: marked.includes(name) }}
      tabindex={name === current ? 0 : -1}
      disabled={locked && name !== current}
      onclick={() => (current = name)}
      {onkeydown}
    >
      {name}
    </button>
  {/each}
</div>
<div class="stack" role="tabpanel" aria-labelledby="{id}-{names.indexOf(current)}">
  {@render children()}
</div>

<style>
  [role='tablist'] {
    display: flex;
    flex-wrap: wrap;
    border-bottom: 1px solid var(--line);
  }
  button {
    margin-bottom: -1px;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    background: none;
    color: var(--muted);
  }
  [aria-selected='true'] {
    border-color: var(--accent);
    color: var(--text);
  }
  .marked::after {
    width: 0.45rem;
    height: 0.45rem;
    border-radius: 50%;
    background: var(--danger);
    content: '';
  }
</style>
