<script lang="ts">
  import type { Budget } from '../../context/budget';
  import type { Meter } from '../../context/meter';
  import { figure } from '../../formats/figures';
  import { partsOf } from './parts';

  const { meter, budget }: { meter: Meter; budget: Budget } = $props();
</script>

<dl>
  {#each partsOf(meter) as { name, tokens, colour } (name)}
    <div>
      <dt><i style:background={colour}></i>{name}</dt>
      <dd>{figure(tokens)}</dd>
    </div>
  {/each}
  <div title="{figure(budget.reserve)} kept free for the reply, and a margin">
    <dt><i class="hatched"></i>Reserve</dt>
    <dd>{figure(budget.window - budget.input)}</dd>
  </div>
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr));
    gap: 0.1rem 1.5rem;
    margin: 0;
    font-size: 0.86em;
  }
  div,
  dt {
    display: flex;
    align-items: center;
    gap: 0.45rem;
  }
  dt {
    color: var(--muted);
  }
  dd {
    margin-left: auto;
    font-variant-numeric: tabular-nums;
  }
  i {
    width: 0.6rem;
    height: 0.6rem;
    border-radius: 2px;
    forced-color-adjust: none;
  }
</style>
