<script lang="ts">
  import type { LinkedFolder } from '../../core/library';
  import { counted } from '../../core/wording';
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';
  import ChangeList from './ChangeList.svelte';
  import { watch } from './watch.svelte';

  const { link, onclose }: { link: LinkedFolder; onclose: () => void } = $props();
  const { files } = useApp();
  const { library } = files;
  const attempt = new Attempt();
  let outcome = $state('');
  const conflicts = watch(files, async () => {
    const { root, handle } = link;
    return (await handle.queryPermission()) === 'granted' ? library.conflicts(root) : [];
  });

  /** The browser forgets its permission between visits, and asks again only after a click. */
  const onDisk = (mode: FileSystemPermissionMode, work: () => Promise<string | undefined>) =>
    attempt.run(async () => {
      outcome = '';
      if ((await link.handle.requestPermission({ mode })) !== 'granted') {
        throw new Error('The browser was not allowed into that folder. Try again, and allow it.');
      }
      const text = await work();
      await files.refresh();
      outcome = text ?? '';
    });

  function apply() {
    const { root, stamp } = link;
    return onDisk('readwrite', async () => {
      const left = await library.push(root, stamp);
      return left.length
        ? `Applied, but for ${counted(left.length, 'conflict')}.`
        : 'Applied to disk.';
    });
  }
  const pull = () => onDisk('read', () => files.pull(link).then(() => files.notice?.text));
  const keepBoth = (path: string) =>
    onDisk('read', () => library.keepBoth(link.root, path).then(() => 'Both versions are kept.'));
</script>

<Dialog title="{link.root} on disk" wide {onclose}>
  <Failure message={attempt.error ?? conflicts.error} />
  {#if outcome}<p class="notice" role="status">{outcome}</p>{/if}
  {#each conflicts.value?.slice(0, 20) ?? [] as path (path)}
    <div class="notice warning row">
      <span class="grow">
        <bdi>{path}</bdi> has changed on disk too, so it will not be written.
      </span>
      <button disabled={attempt.busy} onclick={() => keepBoth(path)}>Keep both</button>
    </div>
  {/each}
  {#if link.staged.length}
    <span>These changes are only in Thimble so far.</span>
    <ChangeList
      changes={link.staged}
      proposed
      compare={(change) => library.compareStaged(link.root, change)}
    />
  {:else}
    <span class="muted">
      Nothing is staged. Ask for a change in this folder, then review it here.
    </span>
  {/if}
  <div class="row">
    <button class="primary" disabled={attempt.busy || !link.staged.length} onclick={apply}>
      Apply to disk
    </button>
    <button disabled={attempt.busy} onclick={pull}>Refresh from disk</button>
    <span class="grow"></span>
    <button
      title="The files stay, both here and on disk"
      disabled={attempt.busy}
      onclick={() => attempt.run(() => library.unlink(link.root))}
    >
      Unlink
    </button>
  </div>
</Dialog>
