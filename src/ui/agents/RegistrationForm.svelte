<script lang="ts">
  import type { CustomTool } from '../../core/custom-tool';
  import type { Tool } from '../../core/tool';
  import Fold from '../kit/Fold.svelte';
  import Check from './Check.svelte';
  import Choice from './Choice.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import ScriptField from './ScriptField.svelte';

  interface Props {
    tool: CustomTool;
    index: number;
    /** The tool as it comes out, with what it inherits. */
    built?: Tool;
  }

  let { tool = $bindable(), index, built }: Props = $props();
  const at = (field: string) => ['tools', index, field];
  const decideByScript = (on?: boolean) =>
    (tool.permission_script = on ? "return 'ask';" : undefined);
</script>

<Fold>
  {#snippet line()}Permission and display{/snippet}
  <Fields>
    <Choice
      label="Permission"
      hint="When no rule decides."
      options={[
        [undefined, 'The default'],
        ['allow', 'Allow'],
        ['ask', 'Ask'],
        ['deny', 'Deny'],
      ]}
      bind:value={tool.permission}
    />
    <Field
      label="Key argument"
      at={at('key_argument')}
      hint="Shown in the chat and in approvals."
      placeholder={built?.keyArgument}
      suggestions={Object.keys(built?.schema.properties ?? {})}
      bind:value={tool.key_argument}
    />
    <Field
      label="A result is a note if it matches"
      at={at('note_pattern')}
      placeholder="^No matches"
      bind:value={tool.note_pattern}
    />
    <Field label="Activity verb" at={at('verb')} placeholder={built?.verb} bind:value={tool.verb} />
    <Field label="Glyph" at={at('glyph')} placeholder={built?.glyph} bind:value={tool.glyph} />
  </Fields>
  <Check
    label="Show the start of the result in the chat"
    bind:checked={() => tool.echo ?? built?.echo, (on) => (tool.echo = on)}
  />
  <Check
    label="Have the model refine a short key argument"
    bind:checked={() => tool.refine ?? built?.refine, (on) => (tool.refine = on)}
  />
  <Check
    label="Decide the permission for each call"
    bind:checked={() => tool.permission_script !== undefined, decideByScript}
  />
  {#if tool.permission_script !== undefined}
    <ScriptField
      label="Permission script"
      at={at('permission_script')}
      hint="The arguments are in input. Return 'allow', 'ask' or 'deny'."
      bind:value={tool.permission_script}
    />
  {/if}
</Fold>
