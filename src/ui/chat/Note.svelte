<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import Eraser from '@lucide/svelte/icons/eraser';
  import FoldVertical from '@lucide/svelte/icons/fold-vertical';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { counted } from '../../core/wording';
  import type { NoteEntry } from '../../state/chat/rows';
  import Fold from '../kit/Fold.svelte';
  import Verbatim from '../kit/Verbatim.svelte';

  const { entry, withdrawn }: { entry: NoteEntry; withdrawn?: string } = $props();

  const LOADED = { user: 'Loaded', model: 'The model loaded', harness: 'Thimble loaded' };

  const note = $derived.by(() => {
    const shown = (icon: typeof Undo, title: string, label: string, text: string) => ({
      icon,
      title,
      label,
      text,
    });
    switch (entry.type) {
      case 'nudge':
        return shown(
          Undo,
          'Sent a reply back to be corrected',
          'What the model was told',
          entry.text,
        );
      case 'skill':
        return shown(
          BookOpen,
          `${LOADED[entry.by]} the skill ${entry.name}`,
          'The skill',
          entry.text,
        );
      case 'unload':
        return shown(
          BookOpen,
          `Unloaded the skill ${entry.name}`,
          'To load it again',
          `/${entry.name}`,
        );
      case 'clear': {
        const stubs = entry.stubs.map(({ text }) => text || '(dropped)').join('\n');
        const title = `Cleared ${counted(entry.stubs.length, 'old item')} to make room`;
        return shown(Eraser, title, 'What the model sees in their place', stubs);
      }
      case 'compact':
        return shown(
          FoldVertical,
          'Compacted the chat to make room',
          'What the model keeps',
          entry.ledger,
        );
      case 'audit':
        return shown(ShieldCheck, `${entry.by}: ${entry.outcome}`, entry.subject, entry.outcome);
    }
  });
</script>

<Fold>
  {#snippet line()}<note.icon size={14} /><span class="clip">{note.title}</span>{/snippet}
  {#if withdrawn}<Verbatim label="The reply" text={withdrawn} />{/if}
  <Verbatim label={note.label} text={note.text} />
</Fold>
