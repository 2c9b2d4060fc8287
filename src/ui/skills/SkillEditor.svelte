<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../../core/failure';
  import type { Skill } from '../../core/skill';
  import { clearMatch } from '../../skills/route';
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import Failure from '../kit/Failure.svelte';
  import SkillCost from './SkillCost.svelte';

  const { original, onclose }: { original?: Skill; onclose: () => void } = $props();
  const { skills } = useApp();
  const start = untrack(() => original) ?? { name: '', description: '', body: '', files: {} };

  let { name, description, body } = $state(start);
  let files = $state(Object.entries(start.files).map(([path, text]) => ({ path, text })));
  let request = $state('');
  let problem = $state('');
  let warned = false;

  const draft: Skill = $derived({
    ...start,
    name: name.trim(),
    description: description.replace(/\s+/g, ' ').trim(),
    body: body.trim(),
    files: Object.fromEntries(files.map(({ path, text }) => [path.trim(), text])),
  });
  const routed = $derived(
    clearMatch(request, [draft, ...skills.all.filter((skill) => skill.name !== start.name)]),
  );

  async function save(event: SubmitEvent) {
    event.preventDefault();
    try {
      if (Object.keys(draft.files).length < files.length) {
        throw new Error('Two files have the same path. Rename one.');
      }
      await skills.saveEdit(draft, original);
      onclose();
    } catch (error) {
      problem = messageOf(error);
    }
  }

  function guardEdits(event: KeyboardEvent) {
    if (event.key !== 'Escape' || warned || JSON.stringify(draft) === JSON.stringify(start)) return;
    event.preventDefault();
    warned = true;
    problem = 'Your changes are not saved. Press Escape again to discard them.';
  }
</script>

<svelte:window onkeydown={guardEdits} />

<Dialog title={original ? `Edit ${original.name}` : 'New skill'} wide {onclose}>
  <form class="stack" onsubmit={save} oninput={() => (problem = '')}>
    <label class="field">
      Name
      <input bind:value={name} placeholder="weekly-report" autocapitalize="none" required />
    </label>
    <label class="field">
      Description: what it does and when to use it
      <textarea bind:value={description} rows="2" maxlength="1024" required></textarea>
    </label>
    <label class="field">
      Instructions
      <textarea class="source" bind:value={body} rows="10"></textarea>
    </label>
    <SkillCost skill={draft} />

    {#each files as file, index (file)}
      <div class="card stack">
        <div class="row">
          <input class="grow" aria-label="Path of file {index + 1}" bind:value={file.path} />
          <button type="button" class="danger" onclick={() => files.splice(index, 1)}>
            Remove file
          </button>
        </div>
        <textarea
          class="source"
          aria-label="Text of file {index + 1}"
          bind:value={file.text}
          rows="4"></textarea>
      </div>
    {/each}
    <div class="row">
      <button type="button" onclick={() => files.push({ path: 'references/notes.md', text: '' })}>
        Add a reference
      </button>
      <span class="muted small">The model reads a reference only when it needs it.</span>
    </div>

    <label class="field">
      Try a request, to see whether it loads this skill by itself
      <input
        bind:value={request}
        onkeydown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
    </label>
    <p class="small" role="status">
      {#if routed}
        That request loads {routed === draft ? 'this skill' : routed.name}.
      {:else if request.trim()}
        That request loads no skill. It must start with the words of the name, or be mostly words of
        the description.
      {/if}
    </p>

    <Failure message={problem} />
    <div class="row">
      <button class="primary">Save</button>
      <button type="button" onclick={onclose}>Cancel</button>
    </div>
  </form>
</Dialog>

<style>
  textarea {
    resize: vertical;
  }
  .source {
    font: 0.95em/1.5 var(--mono);
  }
  p {
    margin: 0;
  }
</style>
