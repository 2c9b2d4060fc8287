<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { counted } from '../../core/wording';
  import { useApp } from '../../state/app';
  import IconButton from '../kit/IconButton.svelte';

  const { files } = useApp();

  // Good news goes by itself. A failure, or a long story about names, waits to be read.
  $effect(() => {
    if (!files.notice || files.notice.failed || files.notice.text.length > 80) return;
    const timer = setTimeout(() => (files.notice = undefined), 5000);
    return () => clearTimeout(timer);
  });
</script>

{#if files.progress}
  {const { done, total } = $derived(files.progress)}
  <div class="toast notice small">
    <div class="grow">
      {total
        ? `Adding ${done.toLocaleString('en')} of ${counted(total, 'file')}`
        : `Reading ${done ? counted(done, 'file') : 'the files'}…`}
      {#if total}<progress aria-label="Import" value={done} max={total}></progress>{/if}
    </div>
    <button onclick={() => files.library.cancel()}>Cancel</button>
  </div>
{:else if files.notice}
  <div
    class={['toast notice small', { error: files.notice.failed }]}
    role={files.notice.failed ? 'alert' : 'status'}
  >
    <span class="grow">{files.notice.text}</span>
    <IconButton label="Dismiss" icon={X} size={14} onclick={() => (files.notice = undefined)} />
  </div>
{/if}

<style>
  .toast {
    position: fixed;
    z-index: 20;
    right: 0.5rem;
    bottom: 0.5rem;
    display: flex;
    align-items: center;
    gap: 0.6rem;
    width: min(20rem, 100vw - 1rem);
    border: 1px solid var(--line);
    box-shadow: 0 2px 10px #0002;
  }
  /* Here the corner belongs to the composer. */
  @media (width < 1180px) {
    .toast {
      top: 3.5rem;
      bottom: auto;
    }
  }
</style>
