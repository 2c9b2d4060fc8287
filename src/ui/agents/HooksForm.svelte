<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { toolNameOf } from '../../core/custom-tool';
  import { hookEvents, type HookEvent } from '../../core/hook';
  import type { AgentDraft } from '../../state/agents/draft.svelte';
  import Choice from './Choice.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import Grants from './Grants.svelte';
  import Item from './Item.svelte';
  import ScriptField from './ScriptField.svelte';
  import Section from './Section.svelte';

  const { draft }: { draft: AgentDraft } = $props();
  const agent = $derived(draft.value);
  const events = (Object.keys(hookEvents) as HookEvent[]).map((on) => [on, on] as const);
  const add = () =>
    agent.hooks.push({ on: 'before_tool', script: 'console.log(input.tool);', vars: [] });
</script>

<Section
  title="Hooks"
  note={'Scripts with no files and no network. console.log writes to the audit trail, and return { deny: "why" } denies. A hook on a prompt, or before or after a tool, also denies when it fails or runs out of time.'}
>
  {#each agent.hooks as hook, index (hook)}
    <Item title="Hook {index + 1}" bind:list={agent.hooks} {index} ordered>
      <Fields narrow>
        <Choice label="Event" options={events} bind:value={hook.on} />
        <Field label="Hook name" at={['hooks', index, 'name']} bind:value={hook.name} />
        {#if hook.on.includes('tool')}
          <Field
            label="For the tool"
            at={['hooks', index, 'tool']}
            placeholder="*"
            suggestions={agent.tools.map(toolNameOf)}
            bind:value={hook.tool}
          />
        {/if}
        <Field
          label="Deadline (ms)"
          as="number"
          at={['hooks', index, 'timeout_ms']}
          placeholder={2000}
          bind:value={hook.timeout_ms}
        />
      </Fields>
      <ScriptField
        label="Hook script"
        at={['hooks', index, 'script']}
        hint={hookEvents[hook.on]}
        bind:value={hook.script}
      />
      <Grants names={agent.vars.map(({ name }) => name)} bind:granted={hook.vars} />
    </Item>
  {/each}
  <div><button onclick={add}><Plus size={16} /> Add a hook</button></div>
</Section>
