<script lang="ts">
  import type { TextDiff } from '../../core/library';

  const { diff }: { diff: TextDiff } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="diff" role="group" aria-label="Differences" tabindex="0">
  {#each diff.lines as { kind, text }, index (index)}
    {#if kind === 'added'}<ins>{text}</ins>
    {:else if kind === 'removed'}<del>{text}</del>
    {:else}<div class={kind}>{kind === 'gap' ? text || '⋯' : text}</div>{/if}
  {/each}
</div>

<style>
  .diff {
    max-height: 20rem;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
    font: 0.8rem/1.55 var(--mono);
  }
  .diff > * {
    display: block;
    position: relative;
    min-height: 1.55em;
    padding: 0 0.5rem 0 1.4rem;
    text-decoration: none;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .diff > ::before {
    position: absolute;
    left: 0.45rem;
  }
  ins {
    background: var(--good-wash);
  }
  ins::before {
    content: '+';
  }
  del {
    background: var(--danger-wash);
  }
  del::before {
    content: '−';
  }
  .gap {
    background: var(--panel);
    color: var(--muted);
  }
</style>
