<script lang="ts">
  import { figure } from '../../formats/figures';
  import type { Preview } from '../../state/agents/draft.svelte';

  const { preview }: { preview: Preview } = $props();
  const { fixed, prompt, tools, budget } = $derived(preview.cost);
  const scale = $derived(Math.max(fixed, budget.fixed * 1.25) / 100);
</script>

<div class="cost" role="group" aria-label="Fixed cost" data-tokens={fixed}>
  <div class="row small">
    <span class={['grow', { over: fixed > budget.fixed }]}>
      <strong>{preview.countedBy ? '' : 'About '}{figure(fixed)} tokens</strong>
      at every step: {Math.round((fixed / budget.input) * 100)}% of the budget at {figure(
        budget.window,
      )}
    </span>
    <span class="muted">
      prompt {figure(prompt)}, tools {figure(fixed - prompt)} ·
      {preview.countedBy ? `counted by ${preview.countedBy}` : 'exact once its model is loaded'}
    </span>
  </div>
  <div class="bar" aria-hidden="true">
    <span class="prompt" style:width="{prompt / scale}%" title="Prompt: {prompt}"></span>
    {#each tools as [name, tokens] (name)}
      <span style:width="{tokens / scale}%" title="{name}: {tokens}"></span>
    {/each}
    <i style:left="{budget.fixed / scale}%" title="15% of the budget: {budget.fixed}"></i>
  </div>
</div>

<style>
  .row {
    gap: 0 0.75rem;
  }
  .grow {
    flex-basis: 16rem;
  }
  .over {
    color: var(--danger);
  }
  .bar {
    position: relative;
    display: flex;
    height: 0.6rem;
    margin-top: 0.3rem;
    border-radius: 3px;
    background: var(--line);
  }
  .bar span {
    border-right: 1px solid var(--page);
    background: var(--accent);
    transition: width 0.15s;
  }
  .bar .prompt {
    border-radius: 3px 0 0 3px;
    background: var(--muted);
  }
  i {
    position: absolute;
    inset-block: -3px;
    width: 2px;
    background: var(--text);
  }
</style>
