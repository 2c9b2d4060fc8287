<script lang="ts">
  import type { createEditor, Language, Problem } from './code-editor';

  interface Props {
    value: string;
    language: Language;
    label: string;
    problems?: Problem[];
    /** Takes the height of its parent, instead of that of its text. */
    fill?: boolean;
  }

  let { value = $bindable(), language, label, problems = [], fill = false }: Props = $props();
  let editor = $state.raw<ReturnType<typeof createEditor>>();
  let failed = $state(false);

  function mount(parent: HTMLElement) {
    let gone = false;
    import('./code-editor').then(
      ({ createEditor }) => {
        const onchange = (text: string) => (value = text);
        if (!gone) editor = createEditor(parent, { value, language, label, onchange });
      },
      () => (failed = true),
    );
    return () => {
      gone = true;
      editor?.destroy();
    };
  }

  $effect(() => editor?.setValue(value));
  $effect(() => editor?.setProblems(problems));
</script>

<div class={['editor', { fill }]} {@attach mount}></div>
{#if failed}<p class="notice error" role="alert">
    The editor could not be loaded. Reload the page.
  </p>{/if}

<style>
  .editor {
    min-width: 0;
    min-height: 5rem;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
  }
  .editor:focus-within {
    border-color: var(--accent);
  }
  .fill {
    height: 100%;
  }
  .editor.fill :global(.cm-editor) {
    height: 100%;
    max-height: none;
  }
  .editor :global {
    .cm-editor {
      max-height: 60vh;
      outline: 0;
      font-size: 0.87rem;
    }
    .cm-editor .cm-scroller {
      min-height: 5rem;
      font-family: var(--mono);
    }
    .cm-editor :is(.cm-gutters, .cm-panels, .cm-tooltip) {
      border-color: var(--line);
      background: var(--panel);
      color: var(--muted);
    }
    .cm-editor :is(.cm-activeLine, .cm-activeLineGutter) {
      background: color-mix(in srgb, var(--text) 4%, transparent);
    }
    .cm-editor .cm-cursor {
      border-color: var(--text);
    }
    .cm-editor .cm-selectionBackground {
      background: var(--accent-wash) !important;
    }
    .cm-editor .cm-button {
      background: var(--raised);
    }
    :is(.tok-keyword, .tok-heading, .tok-propertyName, .tok-link) {
      color: var(--accent);
    }
    :is(.tok-string, .tok-string2) {
      color: var(--good);
    }
    :is(.tok-number, .tok-bool, .tok-atom) {
      color: var(--warning);
    }
    :is(.tok-comment, .tok-url) {
      color: var(--muted);
    }
    :is(.tok-heading, .tok-strong) {
      font-weight: 600;
    }
    .tok-emphasis {
      font-style: italic;
    }
  }
</style>
