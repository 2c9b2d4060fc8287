<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Folder from '@lucide/svelte/icons/folder';
  import { useApp } from '../../state/app';
  import { titleOf } from '../../core/chat';
  import AgentBadges from '../agents/AgentBadges.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import ModelBadge from '../models/ModelBadge.svelte';
  import { actionsFor, perform } from '../shell/actions';
  import TopBar from '../shell/TopBar.svelte';

  const app = useApp();
  const { chats, nav } = app;
  const record = $derived(chats.active.record);
  const versions = $derived(chats.versions);

  let menu = $state<HTMLElement>();
  let place = $state<{ top: number; right: number }>();

  function placeMenu({ newState }: ToggleEvent) {
    const button = menu?.previousElementSibling?.getBoundingClientRect();
    const open = newState === 'open' && button;
    place = open ? { top: button.bottom + 4, right: innerWidth - button.right } : undefined;
  }
</script>

<svelte:window onresize={() => place && menu?.hidePopover()} />

<TopBar>
  <h1 class="clip grow">{titleOf(record)}</h1>
  <div class="facts">
    {#if versions.length > 1}
      <select aria-label="Version" bind:value={() => record.id, (id) => chats.open(id)}>
        {#each versions as { id }, i (id)}
          <option value={id}>Version {i + 1} of {versions.length}</option>
        {/each}
      </select>
    {/if}
    <AgentBadges name={record.agent} />
    <ModelBadge />
  </div>
  <IconButton label="Chat menu" icon={Ellipsis} size={20} popovertarget="chat-menu" />
  <div
    id="chat-menu"
    popover
    bind:this={menu}
    onbeforetoggle={placeMenu}
    style:top="{place?.top}px"
    style:right="{place?.right}px"
  >
    {#if place}
      {#each actionsFor(app).filter(({ menu }) => menu) as action (action.command)}
        <button
          class={['quiet', { danger: action.command === 'delete' }]}
          disabled={action.obstacle !== undefined}
          title={action.obstacle}
          onclick={() => (perform(app, action), menu?.hidePopover())}
        >
          {action.label}
        </button>
      {/each}
    {/if}
  </div>
  <span class="narrow">
    <IconButton
      label="Show budget and files"
      icon={Folder}
      size={19}
      onclick={() => (nav.drawer = 'files')}
    />
  </span>
</TopBar>

<style>
  h1 {
    font-size: 0.98rem;
    line-height: 1.5;
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4rem;
    min-width: 0;
  }
  select {
    padding: 0.15rem 0.4rem;
    font-size: 0.84em;
  }
  [popover] {
    inset: auto;
    margin: 0;
    padding: 0.3rem;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
    color: inherit;
    box-shadow: 0 4px 20px #0002;
  }
  [popover] button.quiet {
    display: block;
    width: 100%;
    padding: 0.35rem 0.7rem;
    font-size: 0.94em;
    text-align: left;
  }
  [popover] button.quiet:hover:enabled {
    border-color: transparent;
    background: var(--panel);
  }
  .narrow {
    display: flex;
  }
  @media (width >= 1180px) {
    .narrow {
      display: none;
    }
  }
  @media (width < 560px) {
    .facts {
      order: 1;
      width: 100%;
      padding-left: 0.3rem;
    }
  }
</style>
