<script lang="ts">
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import type { Attachment } from '../../core/entry';
  import { nameOf } from '../../core/path';
  import Fold from '../kit/Fold.svelte';
  import Verbatim from '../kit/Verbatim.svelte';

  const { attachments }: { attachments: Attachment[] } = $props();

  function describe(kind: Attachment['kind'], path?: string): string {
    const names: Record<Attachment['kind'], string> = {
      map: 'a map of the files',
      file: path ?? 'a file',
      passages: path ? `passages of ${path}` : 'passages',
      table: `the columns of ${path ?? 'a table'}`,
      missing: `that ${path ?? 'a file'} is missing`,
      fact: 'a fact',
      earlier: 'an earlier part of the chat',
    };
    return names[kind];
  }

  const summary = $derived(
    new Set(attachments.map(({ kind, path }) => describe(kind, path && nameOf(path)))),
  );
</script>

<Fold>
  {#snippet line()}
    <Paperclip size={14} />
    <span class="clip">Attached {[...summary].join(', ')}</span>
  {/snippet}
  {#each attachments as { kind, path, text }, i (i)}
    <Verbatim label="Attached: {describe(kind, path)}" {text} />
  {/each}
</Fold>
