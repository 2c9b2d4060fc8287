<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import type { Entry } from '../../core/entry';
  import { todosOf } from '../../core/todo';

  const { entries }: { entries: readonly Entry[] } = $props();
  const items = $derived(todosOf(entries));
  const done = $derived(items.filter((item) => item.done).length);
</script>

{#if items.length > 0}
  <section class="card" aria-label="To do">
    <details open={done < items.length}>
      <summary>
        <strong>To do</strong>
        <span class="muted small">{done} of {items.length} done</span>
      </summary>
      <ol>
        {#each items as item, index (index)}
          <li class={{ done: item.done }}>
            {#if item.done}<CircleCheck size={16} />{:else}<Circle size={16} />{/if}
            <span class="grow">{item.text}</span>
            <span class="visually-hidden">{item.done ? '(done)' : '(open)'}</span>
          </li>
        {/each}
      </ol>
    </details>
  </section>
{/if}

<style>
  section {
    padding: 0.5rem 0.8rem;
  }
  ol {
    margin: 0.4rem 0 0;
    padding: 0;
    list-style: none;
  }
  li {
    position: relative;
    display: flex;
    gap: 0.5rem;
    overflow-wrap: anywhere;
  }
  li :global(svg) {
    margin-top: 0.22rem;
    color: var(--accent);
  }
  .done {
    color: var(--muted);
    text-decoration: line-through;
  }
</style>
