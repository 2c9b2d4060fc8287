<script lang="ts">
  import type { Snippet } from 'svelte';
  import { childrenOf, decodeEntities, isWebLink, type Token } from './markdown';

  const { tokens, words }: { tokens: Token[]; words?: Snippet<[string]> } = $props();
</script>

<!-- Tokens become elements one by one and raw HTML stays text, so no markup can come from the input. -->
{#snippet plain(text: string, linked: boolean)}
  {#if words && !linked}{@render words(text)}{:else}{text}{/if}
{/snippet}

{#snippet all(list: Token[], linked = false)}
  {#each list as token, i (i)}
    {#if token.type === 'paragraph'}
      <p>{@render all(childrenOf(token))}</p>
    {:else if token.type === 'text'}
      {#if token.tokens}
        {@render all(childrenOf(token), linked)}
      {:else}
        {@render plain(decodeEntities(token.text), linked)}
      {/if}
    {:else if token.type === 'heading'}
      <svelte:element this={`h${Math.min(6, token.depth + 1)}`}>
        {@render all(childrenOf(token))}
      </svelte:element>
    {:else if token.type === 'strong' || token.type === 'em' || token.type === 'del' || token.type === 'blockquote'}
      <svelte:element this={token.type}>{@render all(childrenOf(token), linked)}</svelte:element>
    {:else if token.type === 'br' || token.type === 'hr'}
      <svelte:element this={token.type} />
    {:else if token.type === 'codespan'}
      <code>{@render plain(token.text, linked)}</code>
    {:else if token.type === 'code'}
      <pre><code>{token.text}</code></pre>
    {:else if token.type === 'list'}
      <svelte:element this={token.ordered ? 'ol' : 'ul'} start={token.start || undefined}>
        {#each token.items as item, n (n)}
          <li>{@render all(childrenOf(item))}</li>
        {/each}
      </svelte:element>
    {:else if token.type === 'checkbox'}
      {token.checked ? '☑ ' : '☐ '}
    {:else if token.type === 'table'}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="scroll" tabindex="0" role="group" aria-label="Table">
        <table>
          <thead>
            <tr>
              {#each token.header as cell, n (n)}
                <th style:text-align={cell.align}>{@render all(childrenOf(cell))}</th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each token.rows as row, r (r)}
              <tr>
                {#each row as cell, n (n)}
                  <td style:text-align={cell.align}>{@render all(childrenOf(cell))}</td>
                {/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
    {:else if token.type === 'link' && isWebLink(token.href)}
      <a href={token.href} title={token.href} target="_blank" rel="noopener noreferrer">
        {@render all(childrenOf(token), true)}
      </a>
    {:else if token.type === 'link'}
      {@render plain(
        token.text === token.href ? token.text : `${token.text} (${token.href})`,
        linked,
      )}
    {:else if token.type === 'image'}
      <span class="muted" title={token.href}>[Image not loaded: {token.text || token.href}]</span>
    {:else if token.type === 'html'}
      <span class={{ block: token.block }}>{token.raw}</span>
    {:else if token.type === 'escape'}
      {token.text}
    {/if}
  {/each}
{/snippet}

{@render all(tokens)}

<style>
  .block {
    display: block;
    white-space: pre-wrap;
  }
</style>
