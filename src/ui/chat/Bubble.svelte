<script lang="ts">
  const { text }: { text: string } = $props();

  const LONG = 1500;
  let whole = $state(false);
  const cut = $derived(!whole && text.length > LONG);
</script>

<div>
  <span class="visually-hidden">You:</span>
  <p dir="auto">{cut ? `${text.slice(0, LONG / 2)}…` : text}</p>
  {#if cut}<button class="link small" onclick={() => (whole = true)}>Show all</button>{/if}
</div>

<style>
  div {
    position: relative;
    width: fit-content;
    min-width: 0;
    max-width: 36rem;
    margin-left: auto;
    padding: 0.5rem 0.9rem;
    border-radius: 16px 16px 4px;
    background: var(--accent-wash);
  }
  p {
    margin: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
