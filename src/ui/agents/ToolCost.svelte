<script lang="ts">
  import type { CustomTool } from '../../core/custom-tool';
  import type { Tool } from '../../core/tool';
  import type { AgentDraft } from '../../state/agents/draft.svelte';

  const { draft, tool }: { draft: AgentDraft; tool: Tool | CustomTool } = $props();
  let tokens = $state<number>();

  $effect(() => {
    let current = true;
    // A tool that is half written has no cost yet.
    void draft.costOfTool(tool).then(
      (cost) => current && (tokens = cost),
      () => undefined,
    );
    return () => (current = false);
  });
</script>

{#if tokens !== undefined}<span class="muted small">{tokens}&nbsp;tokens</span>{/if}
