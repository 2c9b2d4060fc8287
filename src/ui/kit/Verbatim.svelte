<script lang="ts">
  import { counted } from '../../core/wording';

  const { label, text, tall = false }: { label: string; text: string; tall?: boolean } = $props();

  /** Laying out more than this at once would freeze the page. */
  const PORTION = 60_000;
  let shown = $state(PORTION);
</script>

<div>
  <div class="muted small" aria-hidden="true">{label}</div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <pre class={{ tall }} tabindex="0" role="group" aria-label={label}>{text.slice(0, shown)}</pre>
  {#if text.length > shown}
    <button class="quiet small" onclick={() => (shown += PORTION)}>
      Show more ({counted(text.length - shown, 'character')} left)
    </button>
  {/if}
</div>

<style>
  pre {
    max-height: 18rem;
    margin-top: 0.15rem;
    padding: 0.55rem 0.7rem;
    overflow: auto;
    border-radius: var(--radius);
    background: var(--panel);
    color: var(--text);
  }
  .tall {
    max-height: 46vh;
  }
</style>
