<script lang="ts">
  import { toolNameOf, type McpToolDefinition, type ToolChoice } from '../../core/custom-tool';
  import { messageOf } from '../../core/failure';
  import type { McpServer } from '../../core/policy';
  import { excerpt } from '../../core/wording';
  import type { AgentDraft } from '../../state/agents/draft.svelte';
  import { freeName } from '../../state/agents/library';
  import { mcpKey } from '../../state/agents/agents.svelte';
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import Check from './Check.svelte';
  import ToolCost from './ToolCost.svelte';

  const { draft, onclose }: { draft: AgentDraft; onclose: () => void } = $props();
  const { agents } = useApp();
  const agent = $derived(draft.value);
  const listings = agents.policy.mcp_servers
    .filter(({ enabled }) => enabled)
    .map((server) => ({ server, tools: list(server) }));

  async function list(server: McpServer) {
    return agents.ports.listMcp({ ...server, key: await agents.secret(mcpKey(server.name)) });
  }

  const is = (offered: McpToolDefinition) => (choice: ToolChoice) =>
    typeof choice !== 'string' &&
    choice.kind === 'mcp' &&
    choice.server === offered.server &&
    choice.tool === offered.tool;

  function select(offered: McpToolDefinition, on?: boolean) {
    const others = agent.tools.filter((choice) => !is(offered)(choice));
    const name = freeName(offered.name, (name) => others.map(toolNameOf).includes(name), '_');
    agent.tools = on ? [...others, { ...offered, name }] : others;
  }
</script>

<Dialog title="Add MCP tools" {onclose}>
  {#each listings as { server, tools } (server.name)}
    <h3>{server.name}</h3>
    {#await tools}
      <p class="muted" role="status">Asking the server…</p>
    {:then offered}
      {#each offered as tool, index (index)}
        <div class="row" role="group" aria-label={tool.name}>
          <div class="grow">
            <Check
              label={tool.name}
              hint={excerpt(tool.description, 200)}
              bind:checked={() => agent.tools.some(is(tool)), (on) => select(tool, on)}
            />
          </div>
          <span class={['badge', { warning: tool.effect !== 'read' }]}>
            {tool.effect === 'read' ? 'Reads' : 'Asks first'}
          </span>
          <ToolCost {draft} {tool} />
        </div>
      {:else}
        <p class="muted">This server offers no tools.</p>
      {/each}
    {:catch error}
      <p class="notice error" role="alert">{messageOf(error)}</p>
    {/await}
  {:else}
    <p class="notice">No MCP server is on. Add one under Connections, on the list of agents.</p>
  {/each}
  <div><button class="primary" onclick={onclose}>Done</button></div>
</Dialog>
