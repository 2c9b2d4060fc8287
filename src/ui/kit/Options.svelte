<script module lang="ts">
  export interface Option {
    label: string;
    detail?: string;
    choose(): void;
  }
</script>

<script lang="ts">
  interface Props {
    id: string;
    label: string;
    options: Option[];
    /** The input that holds the focus, and whose keys move through the list. */
    input?: HTMLElement;
  }

  const { id, label, options, input }: Props = $props();
  let current = $derived(options.length > 0 ? 0 : -1);

  /** True if the key was for the list. */
  export function press({ key, shiftKey }: KeyboardEvent, choosers = ['Enter']): boolean {
    const { length } = options;
    const step = { ArrowDown: 1, ArrowUp: length - 1 }[key];
    if (length === 0 || shiftKey) return false;
    if (step !== undefined) current = (current + step) % length;
    else if (choosers.includes(key)) options[current]?.choose();
    else return false;
    return true;
  }

  $effect(() => {
    const option = document.getElementById(`${id}-${current}`);
    if (!option) return;
    option.scrollIntoView({ block: 'nearest' });
    input?.setAttribute('aria-activedescendant', option.id);
    return () => input?.removeAttribute('aria-activedescendant');
  });
</script>

<ul
  {id}
  role="listbox"
  aria-label={label}
  tabindex="0"
  onmousedown={(event) => event.preventDefault()}
>
  {#each options as option, i (i)}
    <!-- svelte-ignore a11y_click_events_have_key_events -->
    <li id="{id}-{i}" role="option" aria-selected={i === current} onclick={() => option.choose()}>
      <span class="clip">{option.label}</span>
      {#if option.detail}<span class="clip muted small grow">{option.detail}</span>{/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    max-height: var(--options-height, none);
    margin: 0;
    padding: 0;
    overflow: auto;
    list-style: none;
  }
  li {
    display: flex;
    align-items: baseline;
    gap: 0.8rem;
    padding: 0.35rem 0.6rem;
    border-radius: 6px;
    cursor: pointer;
  }
  li:hover {
    background: var(--panel);
  }
  li[aria-selected='true'] {
    background: var(--accent-wash);
  }
  .grow {
    text-align: right;
  }
</style>
