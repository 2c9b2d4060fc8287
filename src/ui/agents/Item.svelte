<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import IconButton from '../kit/IconButton.svelte';

  interface Props {
    title: string;
    list: unknown[];
    index: number;
    /** Its place in the list matters. */
    ordered?: boolean;
    beside?: Snippet;
    children: Snippet;
  }

  let { title, list = $bindable(), index, ordered = false, beside, children }: Props = $props();
  const move = (by: number) => list.splice(index + by, 0, ...list.splice(index, 1));
</script>

<div class="card stack" role="group" aria-label={title}>
  <div class="row">
    <h3>{title}</h3>
    <span class="row grow">{@render beside?.()}</span>
    {#if ordered && list.length > 1}
      <IconButton
        label="Move {title} up"
        icon={ArrowUp}
        disabled={index === 0}
        onclick={() => move(-1)}
      />
      <IconButton
        label="Move {title} down"
        icon={ArrowDown}
        disabled={index === list.length - 1}
        onclick={() => move(1)}
      />
    {/if}
    <IconButton label="Remove {title}" icon={Trash} onclick={() => list.splice(index, 1)} />
  </div>
  {@render children()}
</div>

<style>
  h3 {
    overflow-wrap: anywhere;
  }
</style>
