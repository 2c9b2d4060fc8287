<script lang="ts">
  import { inertHtml } from './inert-html';

  const { path, html }: { path: string; html: string } = $props();
</script>

<iframe title="Preview of {path}" sandbox="" srcdoc={inertHtml(html)}></iframe>

<style>
  iframe {
    width: 100%;
    height: 100%;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: #fff;
    color-scheme: light;
  }
</style>
