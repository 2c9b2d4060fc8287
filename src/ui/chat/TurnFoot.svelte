<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import { useApp } from '../../state/app';
  import type { EndRow } from '../../state/chat/rows';
  import type { Chat } from '../../state/chat/chat.svelte';
  import ChangeCard from '../files/ChangeCard.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import { actionsFor, focusComposer, perform, resend } from '../shell/actions';
  import Ending from './Ending.svelte';
  import QuestionForm from './QuestionForm.svelte';

  const { row, chat, last }: { row: EndRow; chat: Chat; last: boolean } = $props();
  const app = useApp();
  const { chats, nav } = app;

  const turn = $derived(row.message.entry.turn);
  const reason = $derived(row.entry?.reason ?? 'interrupted');
  const question = $derived(last && !row.entry && row.waiting ? chat.record.question : undefined);
  const resumable = $derived(
    last &&
      ['interrupted', 'stopped', 'model_failed'].includes(reason) &&
      !row.message.entry.text.startsWith('/'),
  );
  const text = $derived([row.reply, row.entry?.notice].filter(Boolean).join('\n\n'));

  const toTask = $derived(last && actionsFor(app).find(({ command }) => command === 'task'));

  let copied = $state(false);
  async function copy() {
    await navigator.clipboard.writeText(text);
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }

  function resume(answer?: string) {
    focusComposer();
    void chats.turns.resume(chat, answer);
  }
</script>

{#if question}
  <QuestionForm {question} disabled={chats.busy} onanswer={resume} />
{:else}
  <Ending entry={row.entry} cite />
{/if}
{#if row.changed}<div class="changes"><ChangeCard {turn} /></div>{/if}
{#if !question}
  <div class={['actions', { last }]}>
    {#if resumable}<button class="resume" disabled={chats.busy} onclick={() => resume()}>
        Go on
      </button>{/if}
    {#if text}<IconButton
        label={copied ? 'Copied' : 'Copy reply'}
        icon={copied ? Check : Copy}
        size={15}
        onclick={copy}
      />{/if}
    <IconButton
      label="Retry"
      icon={RefreshCw}
      size={15}
      disabled={chats.busy}
      onclick={() => (focusComposer(), resend(app, row.message.index))}
    />
    <IconButton
      label="Branch from here"
      icon={GitBranch}
      size={15}
      onclick={() => (focusComposer(), chats.branch(row.until))}
    />
    {#if row.byModel}
      <IconButton
        label="Inspect this step"
        icon={ScanSearch}
        size={15}
        onclick={() => (nav.overlay = { kind: 'inspector', entry: row.step })}
      />
    {/if}
    {#if toTask}
      <IconButton
        label={toTask.label}
        icon={FlaskConical}
        size={15}
        onclick={() => perform(app, toTask)}
      />
    {/if}
  </div>
{/if}

<style>
  .changes {
    margin: 0.6rem 0 0.3rem;
  }
  .actions {
    display: flex;
    align-items: center;
    margin-left: -0.4rem;
  }
  @media (hover: hover) {
    .actions:not(.last, :focus-within) {
      opacity: var(--pointed-at, 0);
    }
  }
  .resume {
    margin: 0 0.5rem 0 0.4rem;
    padding-block: 0.2rem;
    font-size: 0.92em;
  }
</style>
