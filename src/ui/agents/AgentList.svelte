<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { agentSchema, type AgentDefinition } from '../../core/agent';
  import { counted } from '../../core/wording';
  import type { Problem } from '../../design/problems';
  import { AgentDraft, problemsOf } from '../../state/agents/draft.svelte';
  import { exportAgent, freeName, removeAgent } from '../../state/agents/library';
  import { useApp } from '../../state/app';
  import { download } from '../kit/download';
  import FilePicker from '../kit/FilePicker.svelte';
  import AgentBadges from './AgentBadges.svelte';
  import Confirm from '../kit/Confirm.svelte';
  import ImportDialog from './ImportDialog.svelte';
  import Problems from './Problems.svelte';

  const { agents } = useApp();
  const ORIGINS = { bundled: 'Bundled', edited: 'Bundled, edited', own: 'Yours' };
  const REMOVALS = {
    edited: { verb: 'Reset', text: 'Your edits are replaced by the bundled agent.' },
    own: { verb: 'Delete', text: 'It cannot be brought back. Export it first to keep a copy.' },
  };
  const STARTER = agentSchema.parse({
    name: 'my-agent',
    system_prompt:
      "You answer questions about the user's files. Answer briefly, from what they say.",
    tools: ['read_file', 'search'],
  });
  let importing = $state.raw<File>();
  let removing = $state.raw<{ name: string; verb: string; text: string }>();
  let problems = $state.raw<Problem[]>([]);

  function copy(source: AgentDefinition) {
    const name = freeName(source.name, (name) => agents.named(name));
    agents.editing = new AgentDraft(agents, { ...source, name });
  }

  async function attempt(action: Promise<unknown>) {
    [problems, removing] = [[], undefined];
    await action.catch((error: unknown) => (problems = problemsOf(error)));
  }

  const save = async (name: string) => download(`${name}.zip`, await exportAgent(agents, name));
</script>

<div class="row">
  <button class="primary" onclick={() => copy(STARTER)}><Plus size={16} /> New agent</button>
  <FilePicker
    label="Import a package"
    accept=".zip,.json"
    onpick={([file]) => (importing = file)}
  />
</div>
<Problems {problems} />
{#if agents.unreadable.length > 0}
  <p class="notice warning">
    This version cannot read {agents.unreadable.join(', ')}. They are kept as they are; update
    Thimble to use them.
  </p>
{/if}
<ul>
  {#each agents.definitions as agent (agent.name)}
    {const { name, description, tools, rules, model } = $derived(agent)}
    {const origin = $derived(agents.origin(name))}
    <li class="card stack" aria-label={name}>
      <div class="row">
        <h2 class="grow">{name}</h2>
        <AgentBadges {name} />
        <span class="badge">{ORIGINS[origin]}</span>
      </div>
      <span class="grow">{description}</span>
      <span class="muted small">
        {[counted(tools.length, 'tool'), rules.length && counted(rules.length, 'rule'), model]
          .filter(Boolean)
          .join(' · ')}
      </span>
      <div class="row">
        <button
          aria-label="Edit {name}"
          onclick={() => (agents.editing = new AgentDraft(agents, agent, agent))}
        >
          Edit
        </button>
        <button aria-label="Copy {name}" onclick={() => copy(agent)}>Copy</button>
        <button aria-label="Export {name}" onclick={() => attempt(save(name))}>Export</button>
        {#if origin !== 'bundled'}
          {const removal = $derived(REMOVALS[origin])}
          <button
            class="danger"
            aria-label="{removal.verb} {name}"
            onclick={() => (removing = { name, ...removal })}
          >
            {removal.verb}
          </button>
        {/if}
      </div>
    </li>
  {/each}
</ul>

{#if importing}<ImportDialog file={importing} onclose={() => (importing = undefined)} />{/if}
{#if removing}
  {const { name, verb, text } = $derived(removing)}
  <Confirm
    title="{verb} {name}?"
    {text}
    {verb}
    onconfirm={() => attempt(removeAgent(agents, name))}
    onclose={() => (removing = undefined)}
  />
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(19.5rem, 100%), 1fr));
    gap: 0.75rem;
    margin: 0;
    padding: 0;
    overflow-wrap: anywhere;
  }
  li {
    gap: 0.5rem;
  }
</style>
