<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Plus from '@lucide/svelte/icons/plus';
  import { messageOf } from '../../core/failure';
  import type { Skill } from '../../core/skill';
  import { useApp } from '../../state/app';
  import Confirm from '../kit/Confirm.svelte';
  import { download } from '../kit/download';
  import Failure from '../kit/Failure.svelte';
  import SkillCost from './SkillCost.svelte';
  import SkillEditor from './SkillEditor.svelte';
  import SkillImport from './SkillImport.svelte';

  const { skills } = useApp();
  const origins = { bundled: 'Bundled', edited: 'Bundled, edited', own: 'Yours' };

  let editing = $state.raw<{ skill?: Skill }>();
  let asking = $state.raw<{ verb: string; name: string; loss: string; act: () => Promise<void> }>();
  let problem = $state('');

  async function attempt(action: () => Promise<void>) {
    problem = '';
    asking = undefined;
    await action().catch((error: unknown) => (problem = messageOf(error)));
  }

  const exportAs = (name: string, chosen: Skill[]) =>
    attempt(async () => {
      const { zipSkills } = await import('../../skills/archive');
      download(`${name}.zip`, await zipSkills(chosen));
    });

  function askToDelete(name: string) {
    const loss =
      skills.origin(name) === 'bundled'
        ? 'You can bring it back from this page.'
        : 'What you wrote cannot be brought back. Export it first to keep a copy.';
    asking = { verb: 'Delete', name, loss, act: () => skills.remove(name) };
  }

  function askToReset(name: string) {
    const loss = 'Your edits are replaced by the bundled text.';
    asking = { verb: 'Reset', name, loss, act: () => skills.restore(name) };
  }
</script>

<div class="page stack">
  <h1>Skills</h1>
  <p class="muted">
    A skill is a short procedure that costs nothing until it is used. Type <code>/name</code> in a chat
    to load one. Thimble also loads one when a request clearly matches it.
  </p>
  <div class="row">
    <button class="primary" onclick={() => (editing = {})}><Plus size={16} /> New skill</button>
    <SkillImport />
    <button disabled={skills.all.length === 0} onclick={() => exportAs('skills', skills.all)}>
      <Download size={16} /> Export all
    </button>
  </div>
  <Failure message={problem} />

  {#await skills.ready then}
    {#if skills.all.length === 0}
      <p class="notice">No skills yet. Write one with New skill, or import a folder or a zip.</p>
    {/if}
    <ul>
      {#each skills.all as skill (skill.name)}
        {const { name } = $derived(skill)}
        <li class="card stack" aria-label={name}>
          <div class="row">
            <h2 class="grow">/{name}</h2>
            <span class="badge">{origins[skills.origin(name)]}</span>
          </div>
          <p class="grow">{skill.description}</p>
          <SkillCost {skill} />
          <div class="row">
            <button aria-label="Edit {name}" onclick={() => (editing = { skill })}>Edit</button>
            <button aria-label="Export {name}" onclick={() => exportAs(name, [skill])}>
              Export
            </button>
            {#if skills.origin(name) === 'edited'}
              <button aria-label="Reset {name}" onclick={() => askToReset(name)}>Reset</button>
            {/if}
            <button class="danger" aria-label="Delete {name}" onclick={() => askToDelete(name)}>
              Delete
            </button>
          </div>
        </li>
      {/each}
    </ul>
    {#if skills.removed.length > 0}
      <div class="row">
        <span class="muted">Bundled skills that you deleted:</span>
        {#each skills.removed as name (name)}
          <button onclick={() => attempt(() => skills.restore(name))}>Bring back {name}</button>
        {/each}
      </div>
    {/if}
  {:catch error}
    <p class="notice error" role="alert">The skills could not be read. {messageOf(error)}</p>
  {/await}
</div>

{#if editing}
  <SkillEditor original={editing.skill} onclose={() => (editing = undefined)} />
{/if}
{#if asking}
  {const { verb, name, loss, act } = $derived(asking)}
  <Confirm
    title="{verb} {name}?"
    text={loss}
    {verb}
    onconfirm={() => attempt(act)}
    onclose={() => (asking = undefined)}
  />
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr));
    gap: 0.75rem;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    gap: 0.5rem;
  }
  p,
  h2 {
    margin: 0;
    overflow-wrap: anywhere;
  }
</style>
