<script lang="ts">
  import { useApp } from '../../state/app';
  import { matcher, mention, type Unfinished } from '../../state/chat/completion';
  import Options from '../kit/Options.svelte';
  import { commandsOf } from './commands';

  interface Props {
    word: Unfinished;
    input?: HTMLElement;
    oncomplete: (text: string) => void;
  }

  interface Candidate {
    name: string;
    label?: string;
    detail?: string;
    text: string;
  }

  const { word, input, oncomplete }: Props = $props();
  const app = useApp();
  const { chats, files, agents } = app;

  const sources: Record<Unfinished['kind'], () => Candidate[] | Promise<Candidate[]>> = {
    file: () =>
      files.entries.map(({ path, kind }) => ({
        name: path,
        detail: kind === 'folder' ? 'Folder' : undefined,
        text: mention(path),
      })),
    command: async () =>
      (await commandsOf(app)).map(({ name, usage, description }) => ({
        name,
        label: usage,
        detail: description,
        text: `/${name} `,
      })),
    tool: async () =>
      (await chats.meter.tools(chats.active.record.agent)).map(
        ({ name, description, example }) => ({
          name,
          detail: description,
          text: `${name} ${JSON.stringify(example ?? {})}`,
        }),
      ),
    agent: () =>
      agents.definitions.map(({ name, description }) => ({
        name,
        detail: description,
        text: name,
      })),
    unload: () =>
      (chats.meter.reading?.meter.skills ?? []).map(({ name }) => ({ name, text: name })),
  };

  const kind = $derived(word.kind);
  let candidates = $state.raw<Candidate[]>([]);
  let list = $state<Options>();

  $effect(() => {
    let current = true;
    void Promise.resolve(sources[kind]()).then((found) => current && (candidates = found));
    return () => ((current = false), (candidates = []));
  });

  const find = $derived(matcher(candidates, ({ name }) => name));
  const matches = $derived(find(word.query, 50));
  const options = $derived(
    matches.map(({ name, label = name, detail, text }) => ({
      label,
      detail,
      choose: () => oncomplete(text),
    })),
  );

  /** Enter sends a command that is already whole. */
  export function press(event: KeyboardEvent): boolean {
    const whole = kind !== 'file' && matches[0]?.name === word.query;
    return list?.press(event, whole ? ['Tab'] : ['Tab', 'Enter']) ?? false;
  }
</script>

{#if options.length > 0}
  <div><Options id="completions" label="Completions" {options} {input} bind:this={list} /></div>
{/if}

<style>
  div {
    position: absolute;
    z-index: 5;
    inset: auto 0 calc(100% + 0.4rem);
    padding: 0.3rem;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--raised);
    box-shadow: 0 4px 20px #0002;
    font-size: 0.94em;
    --options-height: min(17.5rem, 45vh);
  }
</style>
