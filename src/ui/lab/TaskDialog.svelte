<script lang="ts">
  import { counted, formatBytes } from '../../core/wording';
  import type { Suite, Task } from '../../lab/tasks/task';
  import type { SuitesState } from '../../state/lab/suites.svelte';
  import CodeEditor from '../kit/CodeEditor.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';
  import DeleteButton from './DeleteButton.svelte';

  interface Props {
    suites: SuitesState;
    suite: Suite;
    task: Task;
    fromChat?: boolean;
  }

  const { suites, suite, task, fromChat = false }: Props = $props();
  const attempt = new Attempt();
  const LISTED = 200;
  const own = $derived(suite !== suites.starter);
  const editable = $derived(own && task.format === 'outcome');
  const files = $derived(Object.entries(task.files));
  let text = $derived(suites.textOf(task));

  const close = () => (suites.opened = undefined);
  const thenClose = (action: () => Promise<void>) => attempt.run(() => action().then(close));
</script>

<Dialog title={task.name} wide onclose={close}>
  {#if fromChat}
    <p class="notice">
      Added to the suite “{suite.name}”. Its checks expect what happened in the chat. If the agent
      got it wrong, correct them here.
    </p>
  {/if}
  {#if editable}
    <CodeEditor bind:value={text} language="json" label="task.json" />
  {:else}
    <pre class="card">{text}</pre>
  {/if}
  <details class="small">
    <summary>Starts with {counted(files.length, 'file')}</summary>
    <ul>
      {#each files.slice(0, LISTED) as [path, data] (path)}
        <li>{path} <span class="muted">{formatBytes(data.length)}</span></li>
      {/each}
      {#if files.length > LISTED}<li>and {counted(files.length - LISTED, 'other')}</li>{/if}
    </ul>
  </details>
  <Failure message={attempt.error} />
  <div class="row">
    {#if editable}
      <button class="primary" onclick={() => thenClose(() => suites.editTask(suite, task, text))}>
        Save
      </button>
    {/if}
    {#if own}
      <DeleteButton
        what="this task"
        ondelete={() => thenClose(() => suites.removeTask(suite, task))}
      />
    {/if}
  </div>
</Dialog>
