<script lang="ts">
  import { untrack } from 'svelte';
  import type { FileInfo } from '../../core/files';
  import { extensionOf } from '../../core/path';
  import { useApp } from '../../state/app';
  import CodeEditor from '../kit/CodeEditor.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';
  import { unsaved } from './unsaved';

  const { info, source }: { info: FileInfo; source: string } = $props();
  const { files } = useApp();
  const attempt = new Attempt();
  const { path } = untrack(() => info);
  const extension = extensionOf(path);
  const language =
    extension === 'md'
      ? 'markdown'
      : extension === 'json'
        ? 'json'
        : /^[cm]?[jt]s$/.test(extension)
          ? 'javascript'
          : 'text';

  const stored = $derived(source.replace(/\r\n?/g, '\n'));
  /** `version` is the one that the typing started from. */
  let draft = $state.raw(unsaved.get(path));
  const stale = $derived(draft && draft.version !== info.version);

  function edit(text: string) {
    draft = text === stored ? undefined : { text, version: draft?.version ?? info.version };
    if (draft) unsaved.set(path, draft);
    else unsaved.delete(path);
  }

  // A save is complete when the file comes back with that text.
  $effect(() => {
    if (draft?.text === stored) edit(stored);
  });

  const save = (version = draft?.version) =>
    attempt.run(async () => {
      if (!draft) return;
      await files.library.save(path, draft.text, version);
      const saved = await files.workspace.files.stat(path);
      if (draft && saved) unsaved.set(path, (draft = { ...draft, version: saved.version }));
    });

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void save();
  }
</script>

<svelte:window {onkeydown} />

<div class="stack">
  <div class="text">
    <CodeEditor
      bind:value={() => draft?.text ?? stored, edit}
      {language}
      label="Text of {path}"
      fill
    />
  </div>
  <Failure message={attempt.error} />
  <div class="row">
    {#if stale && draft?.text !== stored && !attempt.busy}
      <button class="primary" onclick={() => save(info.version)}>Save over it</button>
    {:else}
      <button class="primary" disabled={!draft} onclick={() => save()}>Save</button>
    {/if}
    <button disabled={!draft} onclick={() => edit(stored)}>Discard</button>
    <span class="small muted" role="status">
      {!draft ? 'Saved' : stale ? 'The file has changed since you began.' : 'Not saved yet'}
    </span>
  </div>
</div>

<style>
  .text {
    flex: 1;
    min-height: 0;
  }
</style>
