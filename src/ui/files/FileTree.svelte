<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import FileText from '@lucide/svelte/icons/file-text';
  import { SvelteMap } from 'svelte/reactivity';
  import type { FileInfo } from '../../core/files';
  import { folderOf } from '../../core/path';
  import { formatBytes } from '../../core/wording';
  import { useApp } from '../../state/app';
  import { groupByFolder, matchingRows, treeRows, type Row } from './tree-rows';

  const HEIGHT = 28;
  /** A workspace this small starts with every folder open. */
  const SMALL = 40;

  const { filter, onmanage }: { filter: string; onmanage: (info: FileInfo) => void } = $props();
  const { files } = useApp();
  const id = $props.id();
  const toggled = new SvelteMap<string, boolean>();
  const groups = $derived(groupByFolder(files.entries));
  const isOpen = (path: string) => toggled.get(path) ?? files.entries.length <= SMALL;
  const rows = $derived(filter ? matchingRows(files.entries, filter) : treeRows(groups, isOpen));

  let tree = $state<HTMLElement>();
  let top = $state(0);
  let height = $state(0);
  let chosen = $state(0);
  const active = $derived(Math.min(chosen, rows.length - 1));
  const first = $derived(Math.max(0, Math.min(Math.floor(top / HEIGHT), rows.length) - 8));
  const visible = $derived(rows.slice(first, first + Math.ceil(height / HEIGHT) + 16));

  function go(index: number) {
    chosen = Math.max(0, Math.min(index, rows.length - 1));
    if (tree)
      tree.scrollTop = Math.max(Math.min(top, chosen * HEIGHT), (chosen + 1) * HEIGHT - height);
  }

  function activate({ info, expanded }: Row) {
    if (info.kind === 'file') files.open(info.path);
    else toggled.set(info.path, !expanded);
  }

  function onkeydown(event: KeyboardEvent) {
    const row = rows[active];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.floor(height / HEIGHT);
    const parent = () => rows.findIndex(({ info }) => info.path === folderOf(row.info.path));
    const keys: Record<string, () => void> = {
      ArrowDown: () => go(active + 1),
      ArrowUp: () => go(active - 1),
      PageDown: () => go(active + page),
      PageUp: () => go(active - page),
      Home: () => go(0),
      End: () => go(rows.length),
      ArrowRight: () => (row.expanded === false ? activate(row) : row.expanded && go(active + 1)),
      ArrowLeft: () => (row.expanded ? activate(row) : row.level > 1 && go(parent())),
      Enter: () => activate(row),
      ' ': () => onmanage(row.info),
      F2: () => onmanage(row.info),
      Delete: () => onmanage(row.info),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]?.();
  }

  function onclick(event: MouseEvent, row: Row, index: number) {
    chosen = index;
    if (event.type === 'click' && !(event.target as Element).closest('.more')) return activate(row);
    event.preventDefault();
    onmanage(row.info);
  }
</script>

{#if rows.length}
  <div
    class="tree"
    role="tree"
    aria-label="Files"
    aria-describedby="{id}-help"
    aria-activedescendant={active >= first && active < first + visible.length
      ? `${id}-${active}`
      : undefined}
    tabindex="0"
    bind:this={tree}
    bind:clientHeight={height}
    onscroll={() => (top = tree?.scrollTop ?? 0)}
    {onkeydown}
  >
    <div
      role="presentation"
      style:height="{rows.length * HEIGHT}px"
      style:padding-top="{first * HEIGHT}px"
    >
      {#each visible as row, offset (row.info.path)}
        {const index = $derived(first + offset)}
        {const Icon = $derived(
          row.info.kind === 'file' ? FileText : row.expanded ? ChevronDown : ChevronRight,
        )}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
        <div
          class="item"
          id="{id}-{index}"
          role="treeitem"
          aria-level={row.level}
          aria-posinset={row.place}
          aria-setsize={row.siblings}
          aria-expanded={row.expanded}
          aria-selected={index === active}
          title={row.info.path}
          style:height="{HEIGHT}px"
          style:padding-left="{Math.min(row.level, 10) * 0.8 - 0.4}rem"
          onclick={(event) => onclick(event, row, index)}
          oncontextmenu={(event) => onclick(event, row, index)}
        >
          <Icon size={15} />
          <bdi class="grow">{row.label}</bdi>
          <span class="size" aria-hidden="true">
            {row.info.kind === 'file'
              ? formatBytes(row.info.size)
              : (groups.get(row.info.path)?.length ?? 0).toLocaleString('en')}
          </span>
          <span class="more" aria-hidden="true" title="Rename, download or delete">
            <Ellipsis size={15} />
          </span>
        </div>
      {/each}
    </div>
  </div>
  <span id="{id}-help" hidden>Enter opens. Space renames, downloads or deletes.</span>
{:else}
  <span class="small muted">No file has that in its name. Try fewer letters.</span>
{/if}

<style>
  .tree {
    flex: 1 1 0;
    min-height: 5rem;
    margin-inline: -0.4rem;
    overflow: hidden auto;
    overflow-anchor: none;
    outline: 0;
  }
  .item {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    border-radius: 6px;
    color: var(--muted);
    font-size: 0.92em;
    cursor: pointer;
  }
  .item:hover {
    background: color-mix(in srgb, var(--text) 6%, transparent);
  }
  .tree:focus-visible [aria-selected='true'] {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  bdi {
    overflow: hidden;
    color: var(--text);
    text-align: left;
    text-overflow: ellipsis;
    white-space: pre;
  }
  .size {
    font-size: 0.84em;
    white-space: nowrap;
  }
  .more {
    display: flex;
    padding: 0.4rem;
  }
  @media (hover: hover) {
    .item:not(:hover) .more {
      opacity: 0.35;
    }
  }
</style>
