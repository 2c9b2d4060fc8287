<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { McpServer, Policy } from '../../core/policy';
  import type { Problem } from '../../design/problems';
  import { problemsOf } from '../../state/agents/draft.svelte';
  import { changePolicy } from '../../state/agents/library';
  import { mcpKey } from '../../state/agents/agents.svelte';
  import { useApp } from '../../state/app';
  import IconButton from '../kit/IconButton.svelte';
  import Check from './Check.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import { provideForm } from './form';
  import Problems from './Problems.svelte';
  import Section from './Section.svelte';

  const { agents, nav } = useApp();
  const { web, mcp_servers: servers } = $derived(agents.policy);
  const form = $state<{ problems: Problem[] }>({ problems: [] });
  let search = $state(agents.policy.web.search_url);
  let adding = $state({ name: '', url: '', key: '' });
  provideForm(form);

  async function change(part: (policy: Policy) => Partial<Policy>, then?: () => Promise<void>) {
    form.problems = [];
    await changePolicy(agents, (policy) => ({ ...policy, ...part(policy) }))
      .then(then)
      .catch((error: unknown) => (form.problems = problemsOf(error)));
  }

  const setWeb = (fields: Partial<Policy['web']>) =>
    change(({ web }) => ({ web: { ...web, ...fields } }));

  const replace = ({ name }: McpServer, ...by: McpServer[]) =>
    change(({ mcp_servers: all }) => ({
      mcp_servers: all.flatMap((old) => (old.name === name ? by : [old])),
    }));

  function add() {
    const [name, url, key] = [adding.name.trim(), adding.url.trim(), adding.key.trim()];
    return change(
      ({ mcp_servers: all }) => ({ mcp_servers: [...all, { name, url, enabled: true }] }),
      async () => {
        if (key) await agents.ports.settings.put(mcpKey(name), key);
        adding = { name: '', url: '', key: '' };
      },
    );
  }

  const submitting = (action: () => unknown) => (event: SubmitEvent) => {
    event.preventDefault();
    action();
  };
</script>

<Problems problems={form.problems} />

<Section
  title="Web"
  note="web_fetch and web_search send addresses and queries off this device. They ask before each new host."
>
  <Check
    label="Turn on web tools"
    bind:checked={() => web.enabled, (on) => setWeb({ enabled: on })}
  />
  <form class="stack" onsubmit={submitting(() => setWeb({ search_url: search?.trim() }))}>
    <Field
      label="Search server"
      at={['web', 'search_url']}
      placeholder="https://search.example.org/search"
      hint="A SearXNG address with its JSON format on, which lets this page read it (CORS)."
      bind:value={search}
    />
    <div><button disabled={search === web.search_url}>Save the search server</button></div>
  </form>
</Section>

<Section
  title="MCP servers"
  note="Over streamable HTTP. An agent selects single tools from them, under Tools."
>
  {#each servers as server (server.name)}
    <div class="card row">
      <div class="grow">
        <Check
          label={server.name}
          hint={server.url}
          bind:checked={
            () => server.enabled, (on) => replace(server, { ...server, enabled: on ?? false })
          }
        />
      </div>
      <IconButton label="Remove {server.name}" icon={Trash} onclick={() => replace(server)} />
    </div>
  {/each}
  {#key adding}
    {const at = $derived(['mcp_servers', servers.length])}
    <form class="stack" onsubmit={submitting(add)}>
      <Fields>
        <Field
          label="Server name"
          at={[...at, 'name']}
          placeholder="notes"
          required
          bind:value={adding.name}
        />
        <Field
          label="Address"
          at={[...at, 'url']}
          placeholder="http://127.0.0.1:3000/mcp"
          required
          bind:value={adding.url}
        />
        <Field label="Key, if it needs one" secret required bind:value={adding.key} />
      </Fields>
      <div><button>Add the server</button></div>
    </form>
  {/key}
</Section>

<Section
  title="Model servers"
  note="Add one under Models, then pick it for an agent. A small local agent can delegate to that one."
>
  <div><button onclick={() => nav.go('models')}>Go to Models</button></div>
</Section>
