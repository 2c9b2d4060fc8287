<script lang="ts">
  import type { Problem } from '../../design/problems';
  import { describeProblem } from '../../state/agents/draft.svelte';

  const { problems, lines = false }: { problems: Problem[]; lines?: boolean } = $props();
  const MOST_SHOWN = 6;
</script>

{#if problems.length > 0}
  <div class="notice error small" role="alert">
    {#each problems.slice(0, MOST_SHOWN) as problem, index (index)}
      <div>{describeProblem(lines ? problem : { ...problem, line: undefined })}</div>
    {/each}
    {#if problems.length > MOST_SHOWN}<div>and {problems.length - MOST_SHOWN} more</div>{/if}
  </div>
{/if}
