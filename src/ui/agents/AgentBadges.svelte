<script lang="ts">
  import Globe from '@lucide/svelte/icons/globe';
  import Plug from '@lucide/svelte/icons/plug';
  import { useApp } from '../../state/app';

  const { name }: { name: string } = $props();
  const { agents } = useApp();
  const { web, mcp } = $derived(agents.connections(name));
</script>

{#if web}
  <span class="badge warning" title="This agent can reach the web. It asks before each new host.">
    <Globe size={12} /> Web
  </span>
{/if}
{#each mcp as server (server.name)}
  <span class="badge warning" title="This agent sends tool calls to {new URL(server.url).host}.">
    <Plug size={12} /> MCP: {server.name}
  </span>
{/each}

<style>
  span {
    display: inline-flex;
    align-items: center;
    gap: 0.25rem;
  }
</style>
