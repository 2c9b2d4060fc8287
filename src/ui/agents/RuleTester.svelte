<script lang="ts">
  import { messageOf } from '../../core/failure';
  import type { DryRun } from '../../design/dry-run';
  import type { AgentDraft } from '../../state/agents/draft.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';

  const { draft }: { draft: AgentDraft } = $props();
  const tools = $derived(draft.preview?.safety.map(({ name }) => name) ?? []);
  const TITLES = {
    allow: 'Allowed',
    ask: 'Asks you first',
    deny: 'Denied',
    invalid: 'Not a valid call',
  };
  let name = $state('');
  let json = $state('');
  let answer = $state.raw<Promise<DryRun>>();
  const example = $derived(draft.preview?.agent.tools.find((tool) => tool.name === name)?.example);

  // An answer holds only for the rules that it was given under.
  $effect(() => {
    void draft.text;
    answer = undefined;
  });

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    answer = draft.test(name, json);
  }
</script>

<form class="stack" {onsubmit}>
  <Fields narrow>
    <Field label="Tool to test" suggestions={tools} required bind:value={name} />
    <Field
      label="Arguments (JSON)"
      placeholder={JSON.stringify(example ?? {})}
      required
      bind:value={json}
    />
  </Fields>
  <div><button disabled={!name}>Test the call</button></div>
</form>
<div role="status">
  {#await answer then run}
    {#if run}
      {const { outcome, call, decisions, error } = $derived(run)}
      <div
        class={[
          'notice',
          { warning: outcome === 'ask', error: outcome === 'deny' || outcome === 'invalid' },
        ]}
      >
        <strong>{TITLES[outcome]}</strong>
        <code>{call.name} {JSON.stringify(call.args)}</code>
        {#each decisions as decision, index (index)}
          <div class="small">By {decision.by}: {decision.outcome}. {decision.subject}</div>
        {:else}
          {#if outcome === 'allow'}<div class="small">
              No rule matches, so the default decides.
            </div>{/if}
        {/each}
        {#if error}<div class="small">The model would see: {error}</div>{/if}
      </div>
    {/if}
  {:catch error}
    <p class="notice error">{messageOf(error)}</p>
  {/await}
</div>
