<script lang="ts">
  import { useApp } from '../../state/app';
  import AgentEditor from './AgentEditor.svelte';
  import AgentList from './AgentList.svelte';
  import Connections from './Connections.svelte';
  import Tabs from './Tabs.svelte';
  import UserRules from './UserRules.svelte';

  const { agents } = useApp();
  const tabs = ['Agents', 'Your rules', 'Connections'] as const;
  let tab = $state<(typeof tabs)[number]>('Agents');
</script>

<div class="page stack">
  {#if agents.editing}
    <AgentEditor bind:draft={agents.editing} onclose={() => (agents.editing = undefined)} />
  {:else}
    <h1>Agents</h1>
    <span class="muted">
      An agent is a prompt, tools, skills and rules. Pick one under the message box of a chat; an
      edit applies from the next turn.
    </span>
    {#await agents.ready then}
      <Tabs label="Agents and settings" names={tabs} bind:current={tab}>
        {#if tab === 'Agents'}<AgentList />{:else if tab === 'Connections'}<Connections />{/if}
        <!-- Kept alive, so that a look at another tab loses no unsaved rule. -->
        <div hidden={tab !== 'Your rules'}><UserRules /></div>
      </Tabs>
    {/await}
  {/if}
</div>
