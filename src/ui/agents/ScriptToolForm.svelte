<script lang="ts">
  import type { ScriptToolDefinition } from '../../core/custom-tool';
  import Choice from './Choice.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import Grants from './Grants.svelte';
  import ParametersForm from './ParametersForm.svelte';
  import ScriptField from './ScriptField.svelte';

  interface Props {
    tool: ScriptToolDefinition;
    index: number;
    vars: string[];
  }

  let { tool = $bindable(), index, vars }: Props = $props();
  const at = (field: string) => ['tools', index, field];
</script>

<ParametersForm bind:parameters={tool.parameters} at={at('parameters')} />
<ScriptField
  label="Script"
  at={at('script')}
  hint={'The body of an async function of input, files and vars. Return text, { note } or { error }.'}
  bind:value={tool.script}
/>
<Fields>
  <Choice
    label="Files"
    options={[
      ['none', 'No access'],
      ['read', 'May read'],
      ['write', 'May read and change'],
    ]}
    bind:value={tool.files}
  />
  <Field label="Only in the folder" at={at('folder')} placeholder="Any" bind:value={tool.folder} />
  <Choice
    label="Effect"
    options={[
      [undefined, 'As its file access'],
      ['write', 'Changes things, reversibly'],
      ['irreversible', 'Changes things for good'],
    ]}
    bind:value={tool.effect}
  />
  <Field
    label="Blast radius"
    at={at('reach')}
    placeholder="The worst that it can do"
    bind:value={tool.reach}
  />
  <Field
    label="Path argument"
    at={at('path_argument')}
    hint="Rules on paths look at it."
    suggestions={Object.keys(tool.parameters)}
    bind:value={tool.path_argument}
  />
  <Field
    label="Deadline (ms)"
    as="number"
    at={at('timeout_ms')}
    placeholder={10000}
    bind:value={tool.timeout_ms}
  />
</Fields>
<Grants names={vars} bind:granted={tool.vars} />
