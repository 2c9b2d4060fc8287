<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import Bot from '@lucide/svelte/icons/bot';
  import Command from '@lucide/svelte/icons/command';
  import Cpu from '@lucide/svelte/icons/cpu';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import HardDrive from '@lucide/svelte/icons/hard-drive';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import { useApp } from '../../state/app';
  import { pageTitles, type Page } from '../../state/nav.svelte';
  import { newChat } from './actions';
  import ChatList from './ChatList.svelte';
  import { MODIFIER } from './keys';

  const app = useApp();
  const { nav } = app;
  const icons = {
    models: Cpu,
    agents: Bot,
    skills: BookOpen,
    lab: FlaskConical,
    device: HardDrive,
  };
</script>

<div class="sidebar">
  <a class="brand" href="#/chat" onclick={() => nav.go('chat')}>
    <img src="./icon.svg" alt="" width="24" height="24" /> Thimble
  </a>
  <button class="new" onclick={() => newChat(app)}><SquarePen size={16} /> New chat</button>
  <ChatList />
  <nav aria-label="Pages">
    {#each Object.entries(icons) as [page, Icon] (page)}
      <a
        class="item"
        href="#/{page}"
        aria-current={nav.page === page ? 'page' : undefined}
        onclick={() => nav.go(page as Page)}
      >
        <Icon size={16} />{pageTitles[page as Page]}
      </a>
    {/each}
    <button class="item" onclick={() => (nav.overlay = { kind: 'palette' })}>
      <Command size={16} /><span class="grow">Commands</span>
      <span class="muted small">{MODIFIER}+K</span>
    </button>
  </nav>
</div>

<style>
  .sidebar {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.5rem;
    min-height: 28rem;
    padding: 0 0.6rem 0.6rem;
  }
  .brand {
    display: flex;
    align-items: center;
    gap: 0.55rem;
    width: fit-content;
    height: 2.5rem;
    margin-top: 0.35rem;
    padding: 0 0.5rem;
    color: inherit;
    font-size: 1.05rem;
    font-weight: 600;
    text-decoration: none;
  }
  .new {
    justify-content: start;
    gap: 0.6rem;
  }
  nav {
    padding-top: 0.5rem;
    border-top: 1px solid var(--line);
  }
  .sidebar :global {
    .item {
      display: flex;
      justify-content: start;
      align-items: center;
      gap: 0.6rem;
      width: 100%;
      padding: 0.36rem 0.7rem;
      border: 0;
      border-radius: var(--radius);
      outline-offset: -2px;
      background: none;
      color: inherit;
      font-size: 0.94em;
      text-align: left;
      text-decoration: none;
    }
    .item:hover {
      background: color-mix(in srgb, var(--text) 6%, transparent);
    }
    .item[aria-current] {
      background: var(--accent-wash);
    }
    .item svg {
      color: var(--muted);
    }
  }
</style>
