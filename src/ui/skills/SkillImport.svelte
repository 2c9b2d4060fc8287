<script lang="ts">
  import { messageOf } from '../../core/failure';
  import type { Skill } from '../../core/skill';
  import { counted } from '../../core/wording';
  import { useApp } from '../../state/app';
  import Dialog from '../kit/Dialog.svelte';
  import Failure from '../kit/Failure.svelte';
  import FilePicker from '../kit/FilePicker.svelte';
  import SkillCost from './SkillCost.svelte';

  const { skills } = useApp();
  let offer = $state.raw<{ skills: Skill[]; warnings: string[] }>();
  let chosen = $state<string[]>([]);
  let problem = $state('');

  const exists = ({ name }: Skill) => skills.all.some((skill) => skill.name === name);

  async function read(files: File[]) {
    problem = '';
    try {
      const { skillsInFiles } = await import('../../skills/archive');
      await skills.refresh();
      offer = await skillsInFiles(files);
      chosen = offer.skills.filter((skill) => !exists(skill)).map(({ name }) => name);
    } catch (error) {
      offer = { skills: [], warnings: [] };
      problem = messageOf(error);
    }
  }

  async function accept() {
    try {
      for (const skill of offer?.skills ?? []) {
        if (chosen.includes(skill.name)) await skills.save(skill);
      }
      offer = undefined;
    } catch (error) {
      problem = messageOf(error);
    }
  }
</script>

<FilePicker label="Import a zip" accept=".zip,.skill,.md" onpick={read} />
<FilePicker label="Import a folder" onpick={read} />

{#if offer}
  <Dialog title="Import skills" onclose={() => (offer = undefined)}>
    {#each offer.skills as skill (skill.name)}
      <div class="card">
        <label>
          <input type="checkbox" value={skill.name} bind:group={chosen} />
          <strong>{skill.name}</strong>
          {#if exists(skill)}<span class="badge warning">Replaces the one you have</span>{/if}
        </label>
        <p class="small">{skill.description}</p>
        <SkillCost {skill} />
        <details class="small">
          <summary>Instructions</summary>
          <pre>{skill.body}</pre>
        </details>
      </div>
    {/each}
    {#each offer.warnings as warning, index (index)}
      <p class="notice warning small">{warning}</p>
    {/each}
    <Failure message={problem} />
    <div class="row">
      {#if offer.skills.length > 0}
        <button class="primary" disabled={chosen.length === 0} onclick={accept}>
          Import {counted(chosen.length, 'skill')}
        </button>
      {/if}
      <button onclick={() => (offer = undefined)}>Cancel</button>
    </div>
  </Dialog>
{/if}

<style>
  .card {
    overflow-wrap: anywhere;
  }
  .card p {
    margin: 0.25rem 0;
  }
</style>
