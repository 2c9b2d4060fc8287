<script lang="ts">
  import type { FieldPath } from '../../design/problems';
  import CodeEditor from '../kit/CodeEditor.svelte';
  import { problemsUnder, useForm } from './form';

  interface Props {
    label: string;
    value: string;
    at: FieldPath;
    hint: string;
  }

  let { label, value = $bindable(), at, hint }: Props = $props();
  const form = useForm();
  const problems = $derived(
    problemsUnder(form, at).map(({ message }) => ({
      message,
      line: Number(/^Line (\d+)/.exec(message)?.[1] ?? 1),
    })),
  );
</script>

<div class="field">
  <span>{label}</span>
  <CodeEditor bind:value language="javascript" {label} {problems} />
  <span class={['small', { muted: !problems[0], problem: problems[0] }]}>
    {problems[0]?.message ?? hint}
  </span>
</div>

<style>
  .problem {
    color: var(--danger);
  }
</style>
