<script lang="ts">
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import type { Attachment } from '../../core/entry';
  import Fold from '../kit/Fold.svelte';
  import Verbatim from '../kit/Verbatim.svelte';

  const { attachments }: { attachments: Attachment[] } = $props();

  function describe({ kind, path }: Attachment): string {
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
</script>

<Fold>
  {#snippet line()}
    <Paperclip size={14} />
    <span class="clip">Attached {[...new Set(attachments.map(describe))].join(', ')}</span>
  {/snippet}
  {#each attachments as attachment, i (i)}
    <Verbatim label="Attached: {describe(attachment)}" text={attachment.text} />
  {/each}
</Fold>
