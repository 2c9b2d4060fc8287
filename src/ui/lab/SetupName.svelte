<script lang="ts">
  const { index, label }: { index: number; label?: string } = $props();
</script>

<span class="name"><span class="number">{index + 1}</span>{label}</span>

<style>
  .name {
    display: inline-flex;
    align-items: baseline;
    gap: 0.45rem;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .number {
    flex: none;
    min-width: 1.35rem;
    border-radius: 1rem;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 0.75rem;
    line-height: 1.35rem;
    text-align: center;
  }
</style>
