<script lang="ts">
  import { useApp } from '../../state/app';
  import type { Run } from '../../state/chat/run.svelte';
  import ModelSetup from '../models/ModelSetup.svelte';
  import Approval from './Approval.svelte';
  import QuestionForm from './QuestionForm.svelte';
  import Reply from './Reply.svelte';

  const { run }: { run: Run } = $props();
  const { models, agents } = useApp();
  const { activity, approval, question } = $derived(run);

  const status = $derived.by((): { text: string; done?: number; total?: number } => {
    if (run.stopping) return { text: 'Stopping' };
    if (run.waitingForModel) return { text: 'Waiting for the model' };
    if (run.progress) return { ...run.progress, text: run.progress.label };
    if (activity?.type === 'prefill') return { ...activity, text: 'Reading' };
    if (activity?.type === 'token') return { text: 'Writing' };
    return { text: 'Working' };
  });
</script>

{#if run.text.trim()}<div class="reply"><Reply text={run.text} unfinished /></div>{/if}
{#if approval}
  {#key approval}<Approval request={approval.request} onreply={approval.reply} />{/key}
{:else if question}
  {#key question}<QuestionForm question={question.request} onanswer={question.reply} />{/key}
{:else}
  <div class="status muted">
    <span class="pulse"></span>
    <span>{status.text}</span>
    {#if status.total}
      <progress aria-label={status.text} value={status.done} max={status.total}></progress>
      <span class="count">
        {status.done?.toLocaleString('en')} of {status.total.toLocaleString('en')}
        {run.progress ? '' : 'tokens'}
      </span>
    {/if}
  </div>
  {#if run.waitingForModel && !models.current && !agents.named(run.chat.record.agent)?.model}<ModelSetup
    />{/if}
{/if}

<style>
  .reply {
    margin: 0.45rem 0;
  }
  .status {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    min-height: 2rem;
    margin-bottom: 0.3rem;
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  .pulse {
    flex: none;
    width: 0.55rem;
    height: 0.55rem;
    margin-left: 0.15rem;
    border-radius: 50%;
    background: var(--accent);
    /* In steps, so that the page is redrawn twice a second and leaves the GPU to the model. */
    animation: pulse 1.2s steps(1) infinite;
  }
  @keyframes pulse {
    50% {
      opacity: 0.35;
    }
  }
  progress {
    flex: 0 1 9rem;
    min-width: 3rem;
    height: 0.7rem;
  }
  .count {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
