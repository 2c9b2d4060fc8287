<script lang="ts">
  import type { Tool } from '../../core/tool';
  import type { Problem } from '../../design/problems';
  import { problemsOf } from '../../state/agents/draft.svelte';
  import { changePolicy } from '../../state/agents/library';
  import { useApp } from '../../state/app';
  import { provideForm } from './form';
  import Problems from './Problems.svelte';
  import RulesForm from './RulesForm.svelte';
  import Section from './Section.svelte';

  const { agents } = useApp();
  let rules = $state(structuredClone(agents.policy.rules));
  let saved = $state(JSON.stringify(agents.policy.rules));
  let tools = $state.raw<readonly Tool[]>([]);
  const form = $state<{ problems: Problem[] }>({ problems: [] });
  const text = $derived(JSON.stringify(rules));
  provideForm(form);
  void agents.ports.builtIns().then((builtIns) => (tools = builtIns));

  async function save() {
    const saving = text;
    try {
      await changePolicy(agents, (policy) => ({ ...policy, rules: JSON.parse(saving) }));
      [saved, form.problems] = [saving, []];
    } catch (error) {
      form.problems = problemsOf(error);
    }
  }
</script>

<Section
  title="Rules for every agent"
  note="The first one that matches a call decides it. An agent or a package can be stricter, never looser. For example, deny any tool when path is like private/**."
>
  <RulesForm bind:rules {tools} />
  <Problems problems={form.problems} />
  <div class="row">
    <button class="primary" disabled={text === saved} onclick={save}>Save rules</button>
    <span class="muted small" role="status">{text === saved ? 'Saved' : 'Not saved'}</span>
  </div>
</Section>
