<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import FolderSync from '@lucide/svelte/icons/folder-sync';
  import FolderUp from '@lucide/svelte/icons/folder-up';
  import History from '@lucide/svelte/icons/history';
  import Upload from '@lucide/svelte/icons/upload';
  import { messageOf } from '../../core/failure';
  import type { FileInfo } from '../../core/files';
  import { sum } from '../../core/sum';
  import { counted } from '../../core/wording';
  import { useApp } from '../../state/app';
  import IconButton from '../kit/IconButton.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import FileTree from './FileTree.svelte';
  import { saveAs } from './save-as';

  const { files } = useApp();
  const dialogs = {
    entry: () => import('./EntryDialog.svelte'),
    new: () => import('./NewDialog.svelte'),
    history: () => import('./HistoryDialog.svelte'),
    link: () => import('./LinkDialog.svelte'),
  };
  let dialog = $state.raw<'new' | 'history' | { entry: FileInfo } | { root: string }>();
  let filter = $state('');
  let picks = $state(0);
  let fileInput = $state<HTMLInputElement>();
  let folderInput = $state<HTMLInputElement>();

  const count = $derived(sum(files.entries, ({ kind }) => Number(kind === 'file')));
  const link = $derived(
    files.links.find(({ root }) => root === (dialog as { root?: string } | undefined)?.root),
  );
  const onclose = () => (dialog = undefined);

  function report(error: unknown) {
    if ((error as Error).name !== 'AbortError')
      files.notice = { text: messageOf(error), failed: true };
  }

  function onchange({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.files?.length) void files.importFiles(input.files);
    // Copying a long list would stall the page and clearing the input would empty it, so it is replaced.
    picks++;
  }

  const linkFolder = () => showDirectoryPicker().then((handle) => files.linkFolder(handle), report);
</script>

<section aria-label="Files">
  <div class="head">
    <h2 class="grow">
      Files {#if count}<span class="small muted">{count.toLocaleString('en')}</span>{/if}
    </h2>
    <IconButton label="Add files" icon={Upload} onclick={() => fileInput?.click()} />
    <IconButton label="Add a folder" icon={FolderUp} onclick={() => folderInput?.click()} />
    {#if 'showDirectoryPicker' in window}<IconButton
        label="Link a folder on disk"
        icon={FolderSync}
        onclick={linkFolder}
      />{/if}
    <IconButton label="New file or folder" icon={FilePlus} onclick={() => (dialog = 'new')} />
    <IconButton
      label="Download everything"
      icon={Download}
      disabled={!count}
      onclick={() => saveAs(files).catch(report)}
    />
    <IconButton label="Bin and history" icon={History} onclick={() => (dialog = 'history')} />
  </div>
  {#key picks}
    <input bind:this={fileInput} type="file" multiple hidden aria-label="Files to add" {onchange} />
    <input
      bind:this={folderInput}
      type="file"
      webkitdirectory
      hidden
      aria-label="Folder to add"
      {onchange}
    />
  {/key}

  {#each files.links as { root, staged } (root)}
    <button class={['link small', { warning: staged.length }]} onclick={() => (dialog = { root })}>
      <FolderSync size={15} /><bdi class="grow">{root}</bdi>
      {staged.length ? `Review ${counted(staged.length, 'change')}` : 'Linked'}
    </button>
  {/each}

  {#if files.entries.length}
    {#if count > 12 || filter}
      <input
        class="small"
        type="search"
        aria-label="Find a file by name"
        placeholder="Find by name"
        bind:value={filter}
      />
    {/if}
    <FileTree filter={filter.trim()} onmanage={(entry) => (dialog = { entry })} />
  {:else if files.revision}
    <div class="empty small muted">
      <span>Drop files, folders or a zip anywhere. They stay in this browser.</span>
      <button onclick={() => fileInput?.click()}>Choose files</button>
    </div>
  {/if}
</section>

{#if typeof dialog === 'string'}
  <Lazy load={dialogs[dialog]} props={{ onclose }} />
{:else if dialog && 'entry' in dialog}
  <Lazy load={dialogs.entry} props={{ entry: dialog.entry, onclose }} />
{:else if link}
  <Lazy load={dialogs.link} props={{ link, onclose }} />
{/if}

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 0.45rem;
    padding: 0.6rem 0.9rem;
  }
  .head {
    display: flex;
    align-items: center;
    margin-right: -0.35rem;
  }
  h2 {
    font-size: 0.95rem;
    white-space: nowrap;
  }
  h2 span {
    font-weight: 400;
  }
  .link bdi {
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .link.warning {
    background: var(--warning-wash);
  }
  .empty {
    display: grid;
    justify-items: center;
    gap: 0.7rem;
    padding: 1.4rem 1rem;
    border: 1px dashed var(--line);
    border-radius: var(--radius);
    text-align: center;
  }
  .empty button {
    color: var(--text);
  }
</style>
