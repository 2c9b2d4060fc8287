<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import Square from '@lucide/svelte/icons/square';
  import { onMount, tick } from 'svelte';
  import { useApp } from '../../state/app';
  import { unfinishedAt } from '../../state/chat/completion';
  import IconButton from '../kit/IconButton.svelte';
  import { actionsFor, perform } from '../shell/actions';
  import Completions from './Completions.svelte';
  import TurnSettings from './TurnSettings.svelte';

  const app = useApp();
  const { chats, files } = app;
  const chat = $derived(chats.active);
  const run = $derived(chats.turns.run);

  let input = $state<HTMLTextAreaElement>();
  let picker = $state<HTMLInputElement>();
  let completions = $state<Completions>();
  /** Undefined while nothing is to be completed. */
  let caret = $state<number>();
  const word = $derived(caret === undefined ? undefined : unfinishedAt(chat.draft, caret));
  const blocked = $derived(run !== undefined || chat.following);

  async function submit(event: Event) {
    event.preventDefault();
    const text = chat.draft.trim();
    const [, command, argument] = /^\/(\S+)\s*([^]*)$/.exec(text) ?? [];
    const action = actionsFor(app).find((action) => action.command === command);
    const sends = !action || (command === 'plan' && argument);
    if (!text || (sends && blocked)) return;
    chat.draft = '';
    input?.focus();
    const from = chat;
    if (!action) await chats.turns.send(from, text);
    else if (!(await perform(app, action, argument))) from.giveBack(text);
  }

  async function complete(text: string) {
    if (!word) return;
    const before = chat.draft.slice(0, word.start) + text;
    chat.draft = before + chat.draft.slice(caret);
    caret = text.startsWith('/') ? before.length : undefined;
    await tick();
    input?.setSelectionRange(before.length, before.length);
  }

  function onkeydown(event: KeyboardEvent) {
    // Safari ends a composition before it sends the Enter that ended it.
    if (event.isComposing || event.keyCode === 229) return;
    if (completions?.press(event)) return event.preventDefault();
    if (event.key === 'Enter' && !event.shiftKey) return submit(event);
    if (event.key === 'Escape' && word) event.preventDefault();
    if (event.key === 'ArrowUp' && !chat.draft) {
      event.preventDefault();
      chat.draft = chat.entries.findLast((entry) => entry.type === 'user')?.text ?? '';
    }
    if (/^(Escape|Arrow|Home|End)/.test(event.key)) caret = undefined;
  }

  // On a touch screen the keyboard would cover the page.
  onMount(() => {
    if (matchMedia('(pointer: fine)').matches && document.activeElement === document.body)
      input?.focus();
  });

  function addFiles(list: FileList | null | undefined) {
    if (list?.length) void files.importFiles([...list]);
  }

  function onpaste(event: ClipboardEvent) {
    // Office programs put a picture of the text on the clipboard beside the text.
    if (!event.clipboardData?.types.includes('text/plain')) addFiles(event.clipboardData?.files);
  }
</script>

<form class={{ planning: chat.planning }} onsubmit={submit}>
  {#if word}<Completions {word} {input} oncomplete={complete} bind:this={completions} />{/if}
  <textarea
    id="composer"
    aria-label="Message"
    aria-autocomplete="list"
    rows="1"
    placeholder={chat.planning
      ? 'Plan mode: the agent can look, but not change anything'
      : 'Ask anything. @ for files, / for commands'}
    bind:this={input}
    bind:value={chat.draft}
    oninput={() => (caret = input?.selectionStart)}
    onpointerdown={() => (caret = undefined)}
    onblur={() => (caret = undefined)}
    {onkeydown}
    {onpaste}></textarea>
  <div class="controls">
    <IconButton label="Attach files" icon={Paperclip} onclick={() => picker?.click()} />
    <TurnSettings />
    <span class="grow"></span>
    {#if run?.chat === chat}
      <button
        type="button"
        class="go"
        aria-label="Stop"
        title="Stop (Esc)"
        onclick={() => run?.stop()}
      >
        <Square size={13} fill="currentColor" />
      </button>
    {:else}
      <button
        class="go primary"
        aria-label="Send"
        title="Send (Enter)"
        disabled={blocked || !chat.draft.trim()}
      >
        <ArrowUp size={18} />
      </button>
    {/if}
  </div>
</form>
<input
  type="file"
  multiple
  hidden
  bind:this={picker}
  onchange={({ currentTarget }) => (addFiles(currentTarget.files), (currentTarget.value = ''))}
/>

<style>
  form {
    position: relative;
    border: 1px solid var(--line);
    border-radius: 14px;
    background: var(--raised);
    box-shadow: 0 1px 6px #0000000d;
  }
  form:has(textarea:focus) {
    border-color: var(--accent);
  }
  .planning {
    border-style: dashed;
  }
  textarea {
    display: block;
    width: 100%;
    min-height: 2.7rem;
    max-height: 35vh;
    padding: 0.75rem 0.9rem 0.3rem;
    border: 0;
    outline: 0;
    background: none;
    resize: none;
    field-sizing: content;
  }
  @supports not (field-sizing: content) {
    textarea {
      height: 5.5rem;
    }
  }
  .controls {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    padding: 0.2rem 0.5rem 0.5rem;
    font-size: 0.88em;
  }
  .go {
    flex: none;
    width: 2.1rem;
    height: 2.1rem;
    padding: 0;
    border-radius: 50%;
  }
</style>
