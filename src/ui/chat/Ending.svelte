<script lang="ts">
  import type { EntryOf, ExitReason } from '../../core/entry';
  import Reply from './Reply.svelte';

  /** No entry means that the turn never ended. */
  const { entry, cite = false }: { entry?: EntryOf<'end'>; cite?: boolean } = $props();

  const HEADINGS: Record<ExitReason, string> = {
    answered: '',
    gave_up: '',
    stopped: 'Stopped.',
    interrupted: 'The turn was interrupted. Everything up to here is saved.',
    cut_off: 'The reply was cut off.',
    out_of_room: 'Ran out of room.',
    thrashing: 'Kept running out of room.',
    too_many_steps: 'Took too many steps.',
    repeating: 'The model kept repeating itself.',
    call_limit: 'Reached the limit on calls.',
    token_limit: 'Reached the limit on tokens.',
    time_limit: 'Reached the time limit.',
    blocked: 'Blocked by a hook.',
    model_failed: 'The model failed.',
  };

  const reason = $derived(entry?.reason ?? 'interrupted');
  const failed = $derived(reason === 'model_failed');
</script>

<div data-reason={reason}>
  {#if !HEADINGS[reason]}
    {#if entry?.notice}<Reply text={entry.notice} {cite} />{/if}
  {:else if reason === 'stopped' || reason === 'interrupted'}
    <p class="muted">{entry?.notice ?? HEADINGS[reason]}</p>
  {:else}
    <p class={['notice', { error: failed, warning: !failed }]}>
      {#if failed}<strong>{HEADINGS[reason]}</strong> {entry?.notice}{:else}{entry?.notice ??
          HEADINGS[reason]}{/if}
    </p>
  {/if}
</div>

<style>
  div:has(:global(*)) {
    margin: 0.45rem 0;
  }
  p {
    margin: 0;
    font-size: 0.94em;
    white-space: pre-line;
  }
  strong {
    font-weight: 600;
  }
</style>
