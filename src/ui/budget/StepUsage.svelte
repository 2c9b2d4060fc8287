<script lang="ts">
  import type { Usage } from '../../core/model';
  import { counted } from '../../core/wording';
  import { figure } from '../../formats/figures';

  const { usage }: { usage: Usage } = $props();

  function speed(tokens: number, ms: number): string {
    if (tokens === 0 || ms === 0) return '';
    const rate = (1000 * tokens) / ms;
    return `${rate < 10 ? rate.toFixed(1) : figure(rate)} a second`;
  }

  const figures = $derived([
    { name: 'Reused', tokens: usage.reused, note: 'from the cache' },
    { name: 'Prefilled', tokens: usage.prefilled, note: speed(usage.prefilled, usage.prefillMs) },
    {
      name: 'Generated',
      tokens: usage.generated,
      note: speed(usage.generated + usage.forced, usage.generateMs),
    },
    {
      name: 'Forced by the grammar',
      tokens: usage.forced,
      note: usage.passes > 0 ? `${counted(usage.passes, 'pass', 'passes')} in all` : '',
    },
  ]);
</script>

<dl>
  {#each figures as { name, tokens, note } (name)}
    <div>
      <dt class="muted small">{name}</dt>
      <dd><b>{figure(tokens)}</b> <span class="muted small">{note}</span></dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr));
    gap: 0.5rem;
    margin: 0;
  }
  div {
    padding: 0.4rem 0.7rem;
    border-radius: var(--radius);
    background: var(--panel);
  }
  dd {
    margin: 0;
  }
  b {
    display: block;
    font-size: 1.1em;
    font-weight: 600;
  }
</style>
