<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    label: string;
    icon: Component<{ size: number }>;
    size?: number;
  }

  const { label, icon: Icon, size = 16, ...rest }: Props = $props();
</script>

<button type="button" class="quiet" aria-label={label} title={label} {...rest}>
  <Icon {size} />
</button>

<style>
  button.quiet {
    flex: none;
    padding: 0.35rem;
    color: var(--muted);
  }
  button.quiet:hover:enabled {
    border-color: transparent;
    background: color-mix(in srgb, var(--text) 8%, transparent);
    color: var(--text);
  }
</style>
