<script lang="ts">
  import { figure } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import Bar from './Bar.svelte';

  const { chats } = useApp();
  const reading = $derived(chats.meter.reading);
</script>

{#if reading?.oversized}
  <p class="notice small">
    This is more than the model can read at once. It will be kept whole, and read in pages.
  </p>
{/if}
<!-- Where the right column is folded away, the budget stays on screen here. -->
{#if reading}
  {const { meter, budget } = $derived(reading)}
  <div class="strip muted">
    <div class="grow"><Bar {meter} {budget} writing={chats.writing} thin /></div>
    {figure(meter.total + chats.writing)} / {figure(budget.window)}
  </div>
{/if}

<style>
  .strip {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    margin-bottom: -0.2rem;
    padding: 0 0.6rem;
    font-size: 0.76rem;
    font-variant-numeric: tabular-nums;
  }
  @media (width >= 1180px) {
    .strip {
      display: none;
    }
  }
</style>
