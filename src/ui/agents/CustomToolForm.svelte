<script lang="ts">
  import { untrack } from 'svelte';
  import type { CustomTool } from '../../core/custom-tool';
  import type { AgentDraft } from '../../state/agents/draft.svelte';
  import Fold from '../kit/Fold.svelte';
  import Choice from './Choice.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import ForkParameters from './ForkParameters.svelte';
  import Item from './Item.svelte';
  import RegistrationForm from './RegistrationForm.svelte';
  import ScriptToolForm from './ScriptToolForm.svelte';
  import ToolCost from './ToolCost.svelte';

  const { draft, index, fresh }: { draft: AgentDraft; index: number; fresh: boolean } = $props();
  const agent = $derived(draft.value);
  let tool = $state(untrack(() => agent.tools[index] as CustomTool));
  const at = (field: string) => ['tools', index, field];
  const base = $derived(
    draft.builtIns.find(({ name }) => tool.kind === 'fork' && name === tool.base),
  );
  const built = $derived(draft.preview?.agent.tools.find(({ name }) => name === tool.name));
  const advice = $derived(draft.preview?.advice.filter((item) => item.tool === tool.name) ?? []);
  const origin = $derived(
    tool.kind === 'fork'
      ? `Fork of ${tool.base}`
      : tool.kind === 'mcp'
        ? `MCP: ${tool.server}`
        : 'Script',
  );
  let open = $state(untrack(() => fresh));
</script>

<Item title={tool.name} bind:list={agent.tools} {index}>
  {#snippet beside()}
    <span class="badge">{origin}</span>
    <ToolCost {draft} {tool} />
  {/snippet}
  {#each advice as { message } (message)}<p class="notice warning small">{message}</p>{/each}
  <Fold bind:open>
    {#snippet line()}<span>Edit</span>{#if !open}<span class="clip">
          · {tool.description}
        </span>{/if}{/snippet}
    <Fields>
      <Field label="Tool name" at={at('name')} required bind:value={tool.name} />
      <Field
        label="Aliases"
        as="list"
        at={at('aliases')}
        hint="Accepted, never shown."
        bind:value={tool.aliases}
      />
      <Field
        label="Parameter aliases"
        as="pairs"
        at={at('parameter_aliases')}
        placeholder="file=path"
        bind:value={tool.parameter_aliases}
      />
      <Field
        label="What the model is told"
        at={at('description')}
        rows={2}
        required
        bind:value={tool.description}
      />
      <Field
        label="Example arguments"
        as="json"
        rows={1}
        at={at('example')}
        placeholder={JSON.stringify(built?.example ?? {})}
        bind:value={tool.example}
      />
    </Fields>
    {#if tool.kind === 'script'}
      <ScriptToolForm bind:tool {index} vars={agent.vars.map(({ name }) => name)} />
    {:else if tool.kind === 'fork'}
      {#if base}<ForkParameters bind:fork={tool} {base} {index} />{/if}
    {:else}
      <Fields>
        <Choice
          label="Effect"
          options={[
            ['read', 'Only reads'],
            ['irreversible', 'Changes things for good'],
          ]}
          bind:value={tool.effect}
        />
        <Field
          label="Filled from vars"
          as="pairs"
          at={at('var_arguments')}
          placeholder="token=api_key"
          hint="The model is not shown these parameters."
          bind:value={tool.var_arguments}
        />
      </Fields>
    {/if}
    <RegistrationForm bind:tool {index} {built} />
  </Fold>
</Item>
