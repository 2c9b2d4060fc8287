<script lang="ts">
  import type { Budget } from '../../context/budget';
  import type { Meter } from '../../context/meter';
  import { figure } from '../../formats/figures';
  import { partsOf } from './parts';

  interface Props {
    meter: Meter;
    budget: Budget;
    /** Tokens of the reply that is being written. */
    writing?: number;
    thin?: boolean;
  }

  const { meter, budget, writing = 0, thin = false }: Props = $props();
  const share = (tokens: number) => `${(100 * tokens) / budget.window}%`;
  const used = $derived(meter.total + writing);
  const ticks = $derived([
    { name: 'clear', at: budget.clearAt },
    { name: 'compact', at: budget.compactAt },
  ]);
</script>

<div
  class={['meter', { thin }]}
  role="meter"
  aria-label="Tokens used"
  aria-valuemin="0"
  aria-valuemax={budget.window}
  aria-valuenow={Math.min(used, budget.window)}
  aria-valuetext="{figure(used)} of {figure(budget.window)} tokens"
>
  <div class="bar">
    <div class="reserve hatched" style:left={share(budget.input)}></div>
    {#each partsOf(meter) as { name, tokens, colour } (name)}
      <div
        class="part"
        title="{name}: {figure(tokens)}"
        style:width={share(tokens)}
        style:background={colour}
      ></div>
    {/each}
    <div class="part writing" style:width={share(writing)}></div>
  </div>
  {#each ticks as { name, at } (name)}
    <div class="tick {name}" style:left={share(at)} title="Starts to {name} at {figure(at)} tokens">
      {#if !thin}<span class="muted">{name}</span>{/if}
    </div>
  {/each}
</div>

<style>
  .meter {
    --height: 0.9rem;
    position: relative;
    padding-bottom: 1.25rem;
  }
  .thin {
    --height: 0.4rem;
    padding: 0;
  }
  .bar {
    position: relative;
    display: flex;
    height: var(--height);
    overflow: hidden;
    border-radius: 4px;
    background: color-mix(in srgb, var(--text) 9%, transparent);
  }
  .part {
    position: relative;
    flex: none;
    transition: width 0.15s;
    forced-color-adjust: none;
  }
  .writing {
    background: color-mix(in srgb, var(--accent) 55%, var(--page));
    transition: none;
  }
  .reserve {
    position: absolute;
    inset: 0;
  }
  .tick {
    position: absolute;
    top: -2px;
    height: calc(var(--height) + 4px);
    border-left: 1px solid var(--muted);
  }
  .tick span {
    position: absolute;
    top: 100%;
    font-size: 0.72rem;
  }
  .clear span {
    right: -0.3rem;
  }
  .compact span {
    left: -0.3rem;
  }
</style>
