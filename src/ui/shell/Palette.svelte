<script lang="ts">
  import { useApp } from '../../state/app';
  import { matcher } from '../../state/chat/completion';
  import { titleOf } from '../../core/chat';
  import { pageTitles, type Page } from '../../state/nav.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Options, { type Option } from '../kit/Options.svelte';
  import { actionsFor, perform } from './actions';

  const { onclose }: { onclose: () => void } = $props();
  const app = useApp();
  const { nav, chats, agents, files } = app;

  let query = $state('');
  let input = $state<HTMLInputElement>();
  let list = $state<Options>();

  // Closing the dialog first gives the focus back to where it was.
  const option = (label: string, detail: string, run: () => unknown): Option => ({
    label,
    detail,
    choose() {
      input?.closest('dialog')?.close();
      onclose();
      run();
    },
  });

  const everything = [
    ...actionsFor(app)
      .filter(({ obstacle, command }) => !obstacle && command !== 'agent')
      .map((action) => option(action.label, `/${action.command}`, () => perform(app, action))),
    ...Object.entries(pageTitles).map(([page, title]) =>
      option(`Go to ${title}`, 'Page', () => nav.go(page as Page)),
    ),
    ...agents.definitions.map(({ name }) =>
      option(`Use the agent ${name}`, 'Agent', () => chats.change({ agent: name })),
    ),
    ...chats.list.map(({ record }) =>
      option(titleOf(record), 'Chat', () => chats.open(record.id).then(() => nav.go('chat'))),
    ),
    ...files.entries
      .filter(({ kind }) => kind === 'file')
      .map(({ path }) => option(path, 'File', () => files.open(path))),
  ];
  const find = matcher(everything, ({ label }) => label);
  const options = $derived(find(query, 50));
</script>

<Dialog title="Commands" {onclose}>
  <!-- svelte-ignore a11y_autofocus -->
  <input
    role="combobox"
    aria-label="Find a command, chat or file"
    aria-controls="palette"
    aria-expanded={options.length > 0}
    placeholder="Find a command, chat or file"
    autocomplete="off"
    autofocus
    bind:this={input}
    bind:value={query}
    onkeydown={(event) => !event.isComposing && list?.press(event) && event.preventDefault()}
  />
  <div>
    <Options id="palette" label="Matches" {options} {input} bind:this={list} />
    {#if options.length === 0}<p class="muted">Nothing matches. Try fewer letters.</p>{/if}
  </div>
</Dialog>

<style>
  div {
    --options-height: min(23rem, 60vh);
    height: var(--options-height);
  }
</style>
