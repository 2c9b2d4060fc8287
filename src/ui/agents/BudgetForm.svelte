<script lang="ts">
  import { aidDescriptions, type Aids } from '../../core/aids';
  import { toolNameOf } from '../../core/custom-tool';
  import type { AgentDraft } from '../../state/agents/draft.svelte';
  import Choice from './Choice.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import Section from './Section.svelte';

  const { draft }: { draft: AgentDraft } = $props();
  const agent = $derived(draft.value);
  const budget = $derived(draft.preview?.cost.budget);
  const LIMITS = [
    ['tool_calls', 'Tool calls in a chat', ''],
    ['tokens', 'Tokens in a chat', 'Prompts and replies, summed over every step.'],
    ['seconds', 'Seconds in a chat', 'Time spent waiting for you does not count.'],
    ['steps', 'Steps in a turn', ''],
    ['shell_seconds', 'Seconds for a command or query', ''],
  ] as const;
  const aids = Object.entries(aidDescriptions) as [keyof Aids, string][];
  const titleOf = (key: string) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' ');
</script>

<Section
  title="Limits"
  note="Reaching one ends the run, with the reason. Leave a limit empty to have none."
>
  <Fields>
    {#each LIMITS as [key, label, hint] (key)}
      <Field {label} {hint} as="number" at={['limits', key]} bind:value={agent.limits[key]} />
    {/each}
    <Choice
      label="Exit tool"
      hint="Called with an account of what happened."
      options={[
        [undefined, 'None'],
        ...agent.tools.map(toolNameOf).map((name) => [name, name] as const),
      ]}
      bind:value={agent.limits.exit_tool}
    />
  </Fields>
</Section>

<Section title="Output and compaction" note="Empty fields follow the window.">
  <Fields>
    <Field
      label="Bytes in one result"
      as="number"
      at={['max_output_bytes']}
      placeholder={budget?.resultBytes}
      bind:value={agent.max_output_bytes}
    />
    <Field
      label="Clear results from (tokens)"
      as="number"
      at={['compact', 'clear_tokens']}
      placeholder={budget?.clearAt}
      bind:value={agent.compact.clear_tokens}
    />
    <Field
      label="Compact at (tokens)"
      as="number"
      at={['compact', 'trigger_tokens']}
      placeholder={budget?.compactAt}
      bind:value={agent.compact.trigger_tokens}
    />
    <Field label="What a summary must keep" rows={2} bind:value={agent.compact.instructions} />
    {#each ['list_dir', 'glob', 'grep'] as const as key (key)}
      <Field
        label="Most items from {key}"
        as="number"
        at={['list_caps', key]}
        bind:value={agent.list_caps[key]}
      />
    {/each}
  </Fields>
</Section>

<Section
  title="Aids"
  note="What the harness does for a small model. The lab shows what each one is worth."
>
  <Fields>
    {#each aids as [key, hint] (key)}
      <Choice
        label={titleOf(key)}
        {hint}
        options={[
          [undefined, "The model's default"],
          [true, 'On'],
          [false, 'Off'],
        ]}
        bind:value={agent.aids[key]}
      />
    {/each}
  </Fields>
</Section>
