<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { useApp } from '../../state/app';
  import IconButton from '../kit/IconButton.svelte';

  interface Props {
    name: 'chats' | 'files';
    label: string;
    children: Snippet;
  }

  const { name, label, children }: Props = $props();
  const { nav } = useApp();
  const open = $derived(nav.drawer === name);
  const close = () => (nav.drawer = undefined);

  function takeFocus(column: HTMLElement) {
    if (!open) return;
    const opener = document.activeElement as HTMLElement | null;
    column.focus();
    return () =>
      [column, document.body].some((at) => at.matches(':focus-within')) && opener?.focus();
  }
</script>

{#if open}<div class="backdrop {name}" role="presentation" onclick={close}></div>{/if}
<aside class={[name, { open }]} aria-label={label} tabindex="-1" {@attach takeFocus}>
  <div class="close"><IconButton label="Close panel" icon={X} size={18} onclick={close} /></div>
  {@render children()}
</aside>

<style>
  aside {
    position: relative;
    display: flex;
    flex: none;
    flex-direction: column;
    overflow: hidden auto;
    outline: 0;
    background: var(--panel);
  }
  aside.chats {
    left: 0;
    width: 16rem;
    border-right: 1px solid var(--line);
  }
  aside.files {
    right: 0;
    width: 21rem;
    border-left: 1px solid var(--line);
  }
  .close,
  .backdrop {
    display: none;
  }
  .close {
    position: absolute;
    top: 0.6rem;
    right: 0.5rem;
  }
  .backdrop {
    position: fixed;
    z-index: 9;
    inset: 0;
    background: #0007;
  }
  @media (width < 1180px) {
    aside.files {
      position: fixed;
      z-index: 10;
      inset-block: 0;
      max-width: 92vw;
    }
    aside.files:not(.open) {
      display: none;
    }
    .backdrop.files,
    .files > .close {
      display: block;
    }
  }
  @media (width < 800px) {
    aside.chats {
      position: fixed;
      z-index: 10;
      inset-block: 0;
      width: 18rem;
    }
    aside.chats:not(.open) {
      display: none;
    }
    .backdrop.chats,
    .chats > .close {
      display: block;
    }
  }
</style>
