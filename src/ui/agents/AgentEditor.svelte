<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { untrack } from 'svelte';
  import { describeProblem, type AgentDraft } from '../../state/agents/draft.svelte';
  import { useApp } from '../../state/app';
  import CodeEditor from '../kit/CodeEditor.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import BudgetForm from './BudgetForm.svelte';
  import Confirm from '../kit/Confirm.svelte';
  import CostBar from './CostBar.svelte';
  import { provideForm } from './form';
  import HooksForm from './HooksForm.svelte';
  import Insights from './Insights.svelte';
  import Problems from './Problems.svelte';
  import PromptForm from './PromptForm.svelte';
  import RulesForm from './RulesForm.svelte';
  import RuleTester from './RuleTester.svelte';
  import SafetyTable from './SafetyTable.svelte';
  import Section from './Section.svelte';
  import Tabs from './Tabs.svelte';
  import ToolsForm from './ToolsForm.svelte';
  import VarsForm from './VarsForm.svelte';

  let { draft = $bindable(), onclose }: { draft: AgentDraft; onclose: () => void } = $props();
  const { agents, models } = useApp();
  const PAUSE_MS = 50;
  const FIELDS = {
    Basics: /^(name|description|model|context_window_tokens|sampling|system_prompt.*|skill.*)$/,
    Tools: /^(standby_)?tools$/,
    Rules: /^rules$/,
    'Hooks and vars': /^(hooks|vars)$/,
    Budget: /^(limits|max_output_bytes|compact|list_caps|aids)$/,
    JSON: /^$/,
  };
  type Tab = keyof typeof FIELDS;
  const tabs = Object.keys(FIELDS) as Tab[];

  let tab = $state<Tab>(untrack(() => draft.unreadable) ? 'JSON' : 'Basics');
  let leaving = $state(false);
  let saving = $state(false);
  const { problems, preview } = $derived(draft);
  const marked = $derived(
    tabs.filter((name) => problems.some(({ path }) => FIELDS[name].test(String(path[0])))),
  );
  const markers = $derived(
    problems.map((problem) => ({
      line: problem.line ?? 1,
      message: describeProblem({ ...problem, line: undefined }),
    })),
  );

  provideForm({
    get problems() {
      return problems;
    },
  });

  $effect(() => {
    if (tab !== 'JSON') draft.leaveJson();
  });

  $effect(() => {
    void [draft.text, models.current];
    const timer = setTimeout(() => void draft.check(), PAUSE_MS);
    return () => clearTimeout(timer);
  });

  async function save() {
    saving = true;
    await draft.save();
    saving = false;
  }
</script>

<svelte:window onbeforeunload={(event) => draft.dirty && event.preventDefault()} />

<div class="head stack">
  <div class="row">
    <IconButton
      label="Back to agents"
      icon={ArrowLeft}
      size={18}
      onclick={() => (draft.dirty ? (leaving = true) : onclose())}
    />
    <h1 class="grow">{draft.original?.name ?? 'New agent'}</h1>
    <span class="muted small" role="status">{draft.dirty ? 'Not saved' : 'Saved'}</span>
    <button class="primary" disabled={saving || !draft.dirty} onclick={save}>Save</button>
  </div>
  {#if preview}<CostBar {preview} />{/if}
</div>

{#each preview?.agent.notices ?? [] as notice, index (index)}
  <p class="notice warning small">{notice}</p>
{/each}
{#if preview}<Insights {preview} />{/if}

<Tabs label="Parts of the agent" names={tabs} {marked} locked={draft.unreadable} bind:current={tab}>
  {#key draft.edition}
    {#if tab === 'Basics'}
      <PromptForm {draft} />
    {:else if tab === 'Tools'}
      <ToolsForm {draft} />
    {:else if tab === 'Rules'}
      <Section
        title="Rules"
        note="The first rule that matches a call decides it. Your own rules ({agents.policy.rules
          .length}) win where they are stricter."
      >
        <RulesForm
          bind:rules={draft.value.rules}
          tools={[...(preview?.agent.tools ?? []), ...draft.builtIns]}
        />
      </Section>
      <Section
        title="Test a call"
        note="It is judged as the first call of a chat. Nothing is changed or sent."
      >
        <RuleTester {draft} />
      </Section>
      <Section title="What each tool can do"><SafetyTable rows={preview?.safety ?? []} /></Section>
    {:else if tab === 'Hooks and vars'}
      <HooksForm {draft} />
      <VarsForm {draft} />
    {:else if tab === 'Budget'}
      <BudgetForm {draft} />
    {:else}
      <CodeEditor bind:value={draft.text} language="json" label="Definition" problems={markers} />
    {/if}
  {/key}
</Tabs>

<!-- Below the form, so that a field does not move as it is typed in. -->
<div class="foot"><Problems {problems} lines={tab === 'JSON'} /></div>

{#if leaving}
  <Confirm
    title="Discard your changes?"
    text="They have not been saved."
    verb="Discard"
    onconfirm={onclose}
    onclose={() => (leaving = false)}
  />
{/if}

<style>
  .head {
    position: sticky;
    top: 0;
    z-index: 2;
    gap: 0.5rem;
    margin: -0.75rem -0.5rem 0;
    padding: 0.75rem 0.5rem 0.6rem;
    background: var(--page);
  }
  .foot {
    position: sticky;
    bottom: 0.5rem;
    z-index: 2;
  }
  h1 {
    overflow-wrap: anywhere;
  }
  @media (height < 34rem) {
    .head {
      position: static;
    }
  }
</style>
