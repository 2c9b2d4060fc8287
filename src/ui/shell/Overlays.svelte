<script lang="ts">
  import { useApp } from '../../state/app';
  import { titleOf } from '../../core/chat';
  import Inspector from '../budget/Inspector.svelte';
  import AuditTrail from '../chat/AuditTrail.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { focusComposer } from './actions';
  import Help from './Help.svelte';
  import Palette from './Palette.svelte';

  const { nav, chats } = useApp();
  const overlay = $derived(nav.overlay);
  const onclose = () => (nav.overlay = undefined);

  function finish(work: () => Promise<void>) {
    void work();
    onclose();
    focusComposer();
  }

  function rename(event: SubmitEvent) {
    event.preventDefault();
    const title = String(new FormData(event.target as HTMLFormElement).get('title')).trim();
    if (title) finish(() => chats.change({ title }));
  }
</script>

{#snippet choice(label: string, style: string, work: () => Promise<void>)}
  <form method="dialog" class="row">
    <button type="button" class={style} onclick={() => finish(work)}>{label}</button>
    <button>Cancel</button>
  </form>
{/snippet}

{#if overlay?.kind === 'palette'}
  <Palette {onclose} />
{:else if overlay?.kind === 'inspector'}
  <Dialog title="Inspector" wide {onclose}><Inspector entry={overlay.entry} /></Dialog>
{:else if overlay?.kind === 'audit'}
  <Dialog title="Audit trail" wide {onclose}><AuditTrail entries={chats.active.entries} /></Dialog>
{:else if overlay?.kind === 'keys'}
  <Dialog title="Keys and commands" {onclose}><Help /></Dialog>
{:else if overlay?.kind === 'rename'}
  <Dialog title="Rename chat" {onclose}>
    <form class="row" onsubmit={rename}>
      <!-- svelte-ignore a11y_autofocus -->
      <input
        class="grow"
        name="title"
        aria-label="Title"
        value={titleOf(chats.active.record)}
        maxlength="200"
        required
        autofocus
        onfocus={(event) => event.currentTarget.select()}
      />
      <button class="primary">Rename</button>
    </form>
  </Dialog>
{:else if overlay?.kind === 'delete'}
  <Dialog title="Delete this chat?" {onclose}>
    <p>
      “{titleOf(chats.active.record)}”{chats.versions.length > 1 ? ' and all its versions' : ''} will
      be gone for good. Your files stay as they are.
    </p>
    {@render choice('Delete', 'danger', () => chats.delete())}
  </Dialog>
{:else if overlay?.kind === 'resend'}
  {const { entry, text } = $derived(overlay)}
  <Dialog title="Files were changed after this message" {onclose}>
    <p>
      Sending it again does not take those changes back, so one could be made twice. To start from
      the files as they were, cancel and use Undo first.
    </p>
    {@render choice('Send again', 'primary', () => chats.resend(entry, text))}
  </Dialog>
{/if}

<style>
  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
</style>
