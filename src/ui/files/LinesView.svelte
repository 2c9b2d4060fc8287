<script lang="ts">
  import { untrack } from 'svelte';
  import { useApp } from '../../state/app';
  import Failure from '../kit/Failure.svelte';
  import { watch } from './watch.svelte';

  const PAGE = 400;
  /** Lines shown above a cited one. */
  const LEAD = 20;

  const { path, total, line }: { path: string; total: number; line?: number } = $props();
  const { files } = useApp();
  let marked = $state(untrack(() => line));
  const startFor = (at = 1) => (total <= PAGE ? 0 : Math.max(0, Math.min(at, total) - LEAD));
  let start = $state(untrack(() => startFor(line)));
  const page = watch(files, async () => {
    const from = start;
    return { from, lines: await files.library.lines(path, from, PAGE) };
  });

  function jump({ currentTarget }: { currentTarget: HTMLInputElement }) {
    marked = Math.round(currentTarget.valueAsNumber) || undefined;
    start = startFor(marked);
  }
</script>

<div class="stack" style:--digits="{String(total).length + 1}ch">
  {#key page.value?.from}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="lines scroll" role="group" aria-label="Text" tabindex="0">
      {#each page.value?.lines ?? [] as text, index (index)}
        {const number = $derived((page.value?.from ?? 0) + index + 1)}
        {#if number === marked}
          <mark data-line={number} {@attach (node) => node.scrollIntoView({ block: 'center' })}>
            {text}
          </mark>
        {:else}
          <div data-line={number}>{text}</div>
        {/if}
      {/each}
    </div>
  {/key}
  <Failure message={page.error} />
  {#if total > PAGE}
    <div class="row small">
      <button disabled={start === 0} onclick={() => (start = Math.max(0, start - PAGE))}>
        Earlier
      </button>
      <button disabled={start + PAGE >= total} onclick={() => (start += PAGE)}>Later</button>
      <label>Go to line <input type="number" min="1" max={total} onchange={jump} /></label>
    </div>
  {/if}
</div>

<style>
  .lines {
    flex: 1;
    padding: 0.4rem 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
    font: 0.85rem/1.55 var(--mono);
  }
  [data-line] {
    display: block;
    position: relative;
    min-height: 1.55em;
    padding: 0 0.6rem 0 calc(var(--digits) + 1.5ch);
    color: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    content-visibility: auto;
    contain-intrinsic-block-size: auto 1.55em;
  }
  [data-line]::before {
    content: attr(data-line);
    position: absolute;
    left: 0;
    width: var(--digits);
    color: var(--muted);
    text-align: right;
  }
  mark {
    background: var(--warning-wash);
  }
  input {
    width: 7rem;
  }
</style>
