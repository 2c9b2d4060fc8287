<script lang="ts">
  import { provideApp, type App } from '../state/app';
  import { titleOf } from '../core/chat';
  import { pageTitles } from '../state/nav.svelte';
  import BudgetPanel from './budget/BudgetPanel.svelte';
  import ChatPage from './chat/ChatPage.svelte';
  import UpdateNotice from './device/UpdateNotice.svelte';
  import FilesPanel from './files/FilesPanel.svelte';
  import FileViewer from './files/FileViewer.svelte';
  import Lazy from './kit/Lazy.svelte';
  import Column from './shell/Column.svelte';
  import { handleKey } from './shell/keys';
  import Sidebar from './shell/Sidebar.svelte';
  import TopBar from './shell/TopBar.svelte';

  const { app }: { app: App } = $props();
  // svelte-ignore state_referenced_locally
  const { nav, chats } = provideApp(app);

  const pages = {
    models: () => import('./models/ModelsPage.svelte'),
    agents: () => import('./agents/AgentsPage.svelte'),
    skills: () => import('./skills/SkillsPage.svelte'),
    lab: () => import('./lab/LabPage.svelte'),
    device: () => import('./device/DevicePage.svelte'),
  };
  const overlays = () => import('./shell/Overlays.svelte');
  // The side columns are built in a task of their own, so that neither task holds the page for long.
  const sides = new Promise((resolve) => setTimeout(resolve));
  const title = $derived(nav.page === 'chat' ? titleOf(chats.active.record) : pageTitles[nav.page]);
</script>

<svelte:window onkeydown={(event) => handleKey(event, app)} />
<svelte:head><title>{title} · Thimble</title></svelte:head>

<div class="shell" data-busy={chats.busy}>
  <Column name="chats" label="Chats and pages">{#await sides then}<Sidebar />{/await}</Column>
  <main data-page={nav.page}>
    <UpdateNotice />
    {#if nav.page === 'chat'}
      <ChatPage />
    {:else}
      <TopBar narrowOnly><span class="grow">Thimble</span></TopBar>
      {#key nav.page}<div class="sheet"><Lazy load={pages[nav.page]} /></div>{/key}
    {/if}
  </main>
  {#if nav.page === 'chat'}
    <Column name="files" label="Budget and files">
      {#await sides then}<BudgetPanel />
        <div class="files"><FilesPanel /></div>{/await}
    </Column>
  {/if}
</div>
<FileViewer />
{#if nav.overlay}<Lazy load={overlays} />{/if}

<style>
  .shell {
    position: fixed;
    inset: 0;
    display: flex;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .sheet {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: auto;
  }
  .files {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 14rem;
  }
</style>
