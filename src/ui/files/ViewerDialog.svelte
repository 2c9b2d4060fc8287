<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { untrack } from 'svelte';
  import { extensionOf } from '../../core/path';
  import { isTableFile } from '../../core/tables';
  import { counted, formatBytes } from '../../core/wording';
  import { formatOf, isImage } from '../../formats/file-kind';
  import { useApp } from '../../state/app';
  import type { Place } from '../../state/files/files.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Failure from '../kit/Failure.svelte';
  import Markdown from '../kit/Markdown.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import FileEditor from './FileEditor.svelte';
  import HtmlPreview from './HtmlPreview.svelte';
  import ImagePreview from './ImagePreview.svelte';
  import LinesView from './LinesView.svelte';
  import { saveAs } from './save-as';
  import SheetsView from './SheetsView.svelte';
  import { unsaved } from './unsaved';
  import { watch } from './watch.svelte';

  /** Laying out more than this at once would stall the page. */
  const PREVIEW_CHARACTERS = { markdown: 40_000, html: 300_000 };

  const { target }: { target: { path: string } & Place } = $props();
  const { path, line, page } = untrack(() => target);
  const { files } = useApp();
  const view = watch(files, () => files.library.view(path));
  const attempt = new Attempt();
  const extension = extensionOf(path);

  const preview = $derived.by(() => {
    const length = view.value?.source?.length ?? Infinity;
    if (isImage(path) || extension === 'svg') return 'image';
    if (isTableFile(path) && !view.value?.problem) return 'table';
    if (formatOf(path) === 'html' && length < PREVIEW_CHARACTERS.html) return 'html';
    return /^(md|markdown)$/.test(extension) && length < PREVIEW_CHARACTERS.markdown
      ? 'markdown'
      : undefined;
  });
  const modes = $derived(
    [
      preview && 'Preview',
      !view.value?.problem && 'Text',
      view.value?.source !== undefined && 'Edit',
    ].filter((name) => typeof name === 'string'),
  );
  let picked = $state(unsaved.has(path) ? 'Edit' : line || page ? 'Text' : undefined);
  $effect(() => {
    if (view.value?.source === '') picked ??= 'Edit';
  });
  const mode = $derived(picked && modes.includes(picked) ? picked : modes[0]);
</script>

<Dialog title={path} wide onclose={() => (files.viewing = undefined)}>
  {#if view.value}
    {const { info, lines, pageLines, problem, source } = $derived(view.value)}
    <div class="row">
      {#if modes.length > 1}
        {#each modes as name (name)}
          <button
            class={{ primary: name === mode }}
            aria-pressed={name === mode}
            onclick={() => (picked = name)}
          >
            {name}
          </button>
        {/each}
      {/if}
      <span class="grow small muted facts">
        {formatBytes(info.size)}{pageLines
          ? ` · ${counted(pageLines.length, 'page')}`
          : lines
            ? ` · ${counted(lines, 'line')}`
            : ''}
      </span>
      <button onclick={() => attempt.run(() => saveAs(files, info))}>
        <Download size={15} />Download
      </button>
    </div>
    <Failure message={attempt.error} />
    {#if mode}
      <div class="body">
        {#if mode === 'Edit'}
          <FileEditor {info} source={source ?? ''} />
        {:else}
          {#key info.version}
            {#if mode === 'Text'}
              <LinesView {path} total={lines} line={page ? pageLines?.[page - 1] : line} />
            {:else if preview === 'image'}
              <ImagePreview {path} />
            {:else if preview === 'table'}
              <SheetsView {path} />
            {:else if preview === 'html'}
              <HtmlPreview {path} html={source ?? ''} />
            {:else}
              <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
              <div class="card scroll" role="group" aria-label="Preview" tabindex="0">
                <Markdown text={source ?? ''} />
              </div>
            {/if}
          {/key}
        {/if}
      </div>
    {:else}
      <p class="notice warning">{problem} You can still download it.</p>
    {/if}
  {:else if view.error}
    <p class="notice error" role="alert">{view.error}</p>
  {:else}
    <span class="muted">Opening…</span>
  {/if}
</Dialog>

<style>
  .body {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    height: min(44rem, 100dvh - 14rem);
    min-height: 12rem;
  }
  .facts {
    min-width: max-content;
  }
</style>
