<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Wrench from '@lucide/svelte/icons/wrench';
  import type { Entry } from '../../core/entry';
  import type { Tool } from '../../core/tool';
  import { excerpt } from '../../core/wording';
  import { useApp } from '../../state/app';
  import type { CallRow } from '../../state/chat/rows';
  import Fold from '../kit/Fold.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Verbatim from '../kit/Verbatim.svelte';
  import Transcript from './Transcript.svelte';

  interface Props {
    row: CallRow;
    tools: Tool[];
    running: boolean;
    /** It is part of the open chat, so its step can be inspected. */
    own: boolean;
  }

  const { row, tools, running, own }: Props = $props();
  const { nav } = useApp();
  const queryResult = () => import('../tables/QueryResult.svelte');

  const result = $derived(row.result);
  const details = $derived(result?.details);
  const name = $derived(result?.tool ?? row.call.name);
  const args = $derived(result?.args ?? row.call.args);
  const tool = $derived(tools.find((tool) => tool.name === name));
  const subject = $derived(
    args[tool?.keyArgument ?? tool?.pathArgument ?? Object.keys(args)[0] ?? ''],
  );
  const status = $derived(
    result?.status ?? (running ? 'running' : row.started ? 'unknown' : 'unrun'),
  );
  const failed = $derived(['error', 'invalid', 'denied'].includes(status));
  const Icon = $derived(!tool ? Wrench : tool.effect.kind === 'read' ? Eye : Pencil);

  const MARKS: Record<string, string> = {
    error: 'Failed',
    invalid: 'Invalid',
    denied: 'Not allowed',
    unknown: 'Outcome unknown',
    unrun: 'Not run',
  };

  const echo = $derived.by(() => {
    if (status === 'unknown')
      return 'The app closed during this call. It is never run again, so check your files.';
    if (details?.kind === 'answer') return `You answered: ${String(details.answer)}`;
    if (!result || details?.kind === 'query') return '';
    return failed || status === 'note' || tool?.echo ? excerpt(result.content, 200) : '';
  });

  let open = $state(false);
</script>

<div data-tool={name} data-status={status}>
  <Fold bind:open>
    {#snippet line()}
      {#if tool?.glyph}<span class="glyph" aria-hidden="true">{tool.glyph}</span>{:else}<Icon
          size={14}
        />{/if}
      <span class="verb">{tool?.verb ?? name}</span>
      {#if subject !== undefined && details?.kind !== 'query'}
        <span class="clip subject">
          {excerpt(typeof subject === 'string' ? subject : JSON.stringify(subject), 120)}
        </span>
      {/if}
      {#if MARKS[status]}<span class={['badge', { error: failed, warning: !failed }]}>
          {MARKS[status]}
        </span>{/if}
    {/snippet}
    <Verbatim
      label="The call"
      text="{row.call.name} {JSON.stringify(row.call.args, undefined, 2)}"
    />
    {#each row.audits as { by, subject, outcome }, i (i)}
      <div class="muted small">{by} · {subject} · {outcome}</div>
    {/each}
    {#if result}
      <Verbatim
        label="What the model saw{row.cleared ? ' (since cleared to make room)' : ''}"
        text={result.content}
      />
      {#if result.full}<Verbatim label="The whole output" text={result.full} />{/if}
      {#if details?.kind === 'delegate'}<Transcript entries={details.entries as Entry[]} />{/if}
    {/if}
    {#if own && row.byModel}
      <button
        class="link small"
        onclick={() => (nav.overlay = { kind: 'inspector', entry: row.step })}
      >
        Inspect the prompt behind this call
      </button>
    {/if}
  </Fold>
  {#if echo && (!open || !result)}<p class={['echo muted small', { soft: status === 'note' }]}>
      {echo}
    </p>{/if}
  {#if details?.kind === 'query'}
    <div class="view"><Lazy load={queryResult} props={{ details }} /></div>
  {/if}
</div>

<style>
  .glyph {
    flex: none;
    min-width: 14px;
    text-align: center;
  }
  .verb {
    flex: none;
    max-width: 50vw;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .subject {
    color: var(--text);
  }
  [data-status='note'] .subject {
    color: inherit;
  }
  .badge {
    color: var(--text);
  }
  .error {
    background: var(--danger-wash);
  }
  .warning {
    background: var(--warning-wash);
  }
  .echo {
    margin: -0.15rem 0 0.25rem 1.33rem;
    overflow-wrap: anywhere;
  }
  .soft {
    font-style: italic;
  }
  .link {
    align-self: start;
  }
  .view {
    margin: 0.3rem 0 0.6rem;
  }
</style>
