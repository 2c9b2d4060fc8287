<script lang="ts">
  import GitFork from '@lucide/svelte/icons/git-fork';
  import Plug from '@lucide/svelte/icons/plug';
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import { toolNameOf, type CustomTool } from '../../core/custom-tool';
  import type { Tool } from '../../core/tool';
  import type { AgentDraft } from '../../state/agents/draft.svelte';
  import { freeName } from '../../state/agents/library';
  import IconButton from '../kit/IconButton.svelte';
  import Check from './Check.svelte';
  import CustomToolForm from './CustomToolForm.svelte';
  import Field from './Field.svelte';
  import McpPicker from './McpPicker.svelte';
  import Section from './Section.svelte';
  import ToolCost from './ToolCost.svelte';

  const { draft }: { draft: AgentDraft } = $props();
  const agent = $derived(draft.value);
  const taken = (name: string) => agent.tools.some((choice) => toolNameOf(choice) === name);
  let opened = $state<number>();
  let picking = $state(false);

  function select(name: string, on?: boolean) {
    agent.tools = on ? [...agent.tools, name] : agent.tools.filter((choice) => choice !== name);
  }

  async function add(tool: CustomTool, index = agent.tools.length) {
    agent.tools[index] = tool;
    opened = index;
    await tick();
    document.querySelector<HTMLElement>(`#tool-${index} input`)?.focus();
  }

  /** A fork takes the place of its built-in, since two tools that do one job confuse a model. */
  function fork({ name: base, description }: Tool) {
    const index = agent.tools.indexOf(base);
    const name = index >= 0 ? base : freeName(base, taken, '_');
    void add({ kind: 'fork', base, name, description }, index >= 0 ? index : undefined);
  }

  const write = () =>
    add({
      kind: 'script',
      name: freeName('count_words', taken, '_'),
      description: 'Count the words in a text file.',
      parameters: { path: { type: 'string' } },
      example: { path: 'notes.md' },
      script:
        'const text = await files.read(input.path);\nreturn `${text.match(/\\S+/g)?.length ?? 0} words`;',
      files: 'read',
      vars: [],
    });
</script>

<Section
  title="Your tools"
  note="Fork a built-in below to reword it, write one in JavaScript, or take one from an MCP server."
>
  {#each agent.tools as tool, index (typeof tool === 'string' ? index : tool)}
    {#if typeof tool !== 'string'}
      <div id="tool-{index}"><CustomToolForm {draft} {index} fresh={opened === index} /></div>
    {/if}
  {/each}
  <div class="row">
    <button onclick={write}><Plus size={16} /> Write a tool</button>
    <button onclick={() => (picking = true)}><Plug size={16} /> Add MCP tools</button>
  </div>
</Section>

<Section title="Built-in tools" note="Each selected tool is paid for at every step, used or not.">
  <ul>
    {#each draft.builtIns as tool (tool.name)}
      <li>
        <div class="grow">
          <Check
            label={tool.name}
            hint={tool.description}
            bind:checked={() => agent.tools.includes(tool.name), (on) => select(tool.name, on)}
          />
        </div>
        <ToolCost {draft} {tool} />
        <IconButton label="Fork {tool.name}" icon={GitFork} onclick={() => fork(tool)} />
      </li>
    {/each}
  </ul>
  <Field
    label="On standby"
    as="list"
    at={['standby_tools']}
    hint="Built-ins that cost nothing, since only commands and aids call them."
    required
    bind:value={agent.standby_tools}
  />
</Section>

{#if picking}<McpPicker {draft} onclose={() => (picking = false)} />{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr));
    gap: 0 1.5rem;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    padding: 0.35rem 0;
    border-bottom: 1px solid var(--line);
  }
</style>
