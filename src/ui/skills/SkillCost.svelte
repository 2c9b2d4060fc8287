<script lang="ts">
  import type { Skill } from '../../core/skill';
  import { counted } from '../../core/wording';
  import { useApp } from '../../state/app';
  import { costOf, type SkillCost } from '../../state/skills/cost';

  const { skill }: { skill: Skill } = $props();
  const { models } = useApp();
  const files = $derived(Object.keys(skill.files).length);
  let cost = $state.raw<SkillCost>();

  $effect(() => {
    let current = true;
    costOf(skill, models.current, models.selected?.window).then(
      (counts) => current && (cost = counts),
      () => current && (cost = undefined),
    );
    return () => (current = false);
  });
</script>

{#if cost}
  <p class="muted small">
    {cost.exact ? '' : 'About '}{counted(cost.tokens, 'token')} when loaded{files > 0
      ? `, and ${counted(files, 'file')} read on demand`
      : ''}
  </p>
  {#if cost.tokens > cost.room}
    <p class="notice warning small">
      A skill may take {counted(cost.room, 'token')} of this window, so this one
      {#if cost.sections.length > 1}
        is offered by section: {cost.sections.slice(0, 12).join(', ')}.
      {:else}
        is cut short. Add Markdown headings, and it will be offered by section.
      {/if}
    </p>
  {/if}
{/if}

<style>
  p {
    margin: 0;
  }
</style>
