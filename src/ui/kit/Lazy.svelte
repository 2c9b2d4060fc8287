<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';

  interface Own {
    load: () => Promise<{ default: Component<Props> }>;
    props?: Props;
  }

  const { load, props }: Own = $props();
  const loader = $derived(load);
</script>

{#await loader() then { default: Loaded }}
  <Loaded {...props as Props} />
{:catch}
  <p class="notice error" role="alert">This part could not be loaded. Reload the page.</p>
{/await}
