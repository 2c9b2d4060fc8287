<script lang="ts">
  import type { Snippet } from 'svelte';
  import { parseMarkdown } from './markdown';
  import MarkdownTokens from './MarkdownTokens.svelte';

  interface Props {
    text: string;
    /** More text is on its way. */
    unfinished?: boolean;
    /** Shows each run of plain text, for a caller that marks something in it. */
    words?: Snippet<[string]>;
  }

  const { text, unfinished = false, words }: Props = $props();
  // A prop is read anew whenever its parent's object changes; this parses only when the text does.
  const source = $derived(text);
  const tokens = $derived(parseMarkdown(source, unfinished));
</script>

<div class="markdown"><MarkdownTokens {tokens} {words} /></div>

<style>
  .markdown {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .markdown :global {
    :is(p, ul, ol, pre, blockquote, .scroll) {
      margin: 0.65em 0;
    }
    :is(h2, h3, h4, h5, h6) {
      margin: 1.1em 0 0.4em;
    }
    > :first-child {
      margin-top: 0;
    }
    > :last-child {
      margin-bottom: 0;
    }
    :is(ul, ol) {
      padding-left: 1.5em;
    }
    li > :is(p, ul, ol) {
      margin: 0.2em 0;
    }
    :not(pre) > code {
      padding: 0.1em 0.3em;
      border-radius: 4px;
      background: var(--panel);
    }
    pre {
      padding: 0.7em 0.9em;
      border-radius: var(--radius);
      background: var(--panel);
      font-size: inherit;
    }
    blockquote {
      padding-left: 0.9em;
      border-left: 3px solid var(--line);
      color: var(--muted);
    }
    hr {
      border: 0;
      border-top: 1px solid var(--line);
    }
    table {
      overflow-wrap: normal;
    }
  }
</style>
