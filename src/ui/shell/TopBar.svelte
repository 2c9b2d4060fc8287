<script lang="ts">
  import Menu from '@lucide/svelte/icons/menu';
  import type { Snippet } from 'svelte';
  import { useApp } from '../../state/app';
  import IconButton from '../kit/IconButton.svelte';

  const { narrowOnly = false, children }: { narrowOnly?: boolean; children: Snippet } = $props();
  const { nav } = useApp();
</script>

<header class={{ narrowOnly }}>
  <span class="menu">
    <IconButton
      label="Show chats and pages"
      icon={Menu}
      size={20}
      onclick={() => (nav.drawer = 'chats')}
    />
  </span>
  {@render children()}
</header>

<style>
  header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.4rem;
    min-height: 3.25rem;
    padding: 0.4rem 0.6rem;
    border-bottom: 1px solid var(--line);
  }
  .menu {
    display: flex;
  }
  @media (width >= 800px) {
    header {
      padding-left: 1.25rem;
    }
    .menu,
    .narrowOnly {
      display: none;
    }
  }
</style>
