<script lang="ts">
  import { useApp } from '../../state/app';
  import { citationsIn } from '../../state/chat/citations';
  import Markdown from '../kit/Markdown.svelte';

  interface Props {
    text: string;
    unfinished?: boolean;
    /** Make links of the user's files that it names. */
    cite?: boolean;
  }

  const { text, unfinished = false, cite = true }: Props = $props();
  const { files } = useApp();
</script>

{#snippet words(run: string)}
  {#each citationsIn(run, files.entries) as { text, cites }, i (i)}
    {#if cites}
      <button
        class="link"
        title="Open {cites.path}"
        onclick={() => files.open(cites.path, cites.at)}
      >
        {text}
      </button>
    {:else}{text}{/if}
  {/each}
{/snippet}

<div dir="auto"><Markdown {text} {unfinished} words={cite ? words : undefined} /></div>

<style>
  div {
    line-height: 1.6;
  }
</style>
