<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { counted } from '../../core/wording';
  import { figure } from '../../formats/figures';
  import { useApp } from '../../state/app';
  import Fold from '../kit/Fold.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import Bar from './Bar.svelte';
  import Legend from './Legend.svelte';

  const { chats, nav } = useApp();
  const reading = $derived(chats.meter.reading);
</script>

<section aria-label="Budget">
  <div class="head">
    <h2>Budget</h2>
    {#if reading}
      <span class="muted small">
        <b>{figure(reading.meter.total + chats.writing)}</b> of {figure(reading.budget.window)} tokens
      </span>
    {/if}
  </div>
  {#if reading}
    {const { meter, budget } = $derived(reading)}
    <Bar {meter} {budget} writing={chats.writing} />
    <Legend {meter} {budget} />
    {#if meter.fixed > budget.fixed}
      <p class="notice warning small">
        The prompt and tools take {Math.ceil((100 * meter.fixed) / budget.input)}% of the room at
        every step. Keep them under 15%: <a href="#/agents">drop a tool</a> or
        <a href="#/models">use a larger window</a>.
      </p>
    {/if}
    {#each reading.notices as notice, i (i)}<p class="notice warning small">{notice}</p>{/each}
    {#each meter.skills as { name, tokens }, i (i)}
      <div class="line small">
        <span class="clip grow"><span class="muted">Skill</span> {name}</span>
        {figure(tokens)}
        <IconButton
          label="Unload {name}"
          icon={X}
          size={13}
          disabled={chats.busy}
          onclick={() => chats.turns.unloadSkill(chats.active, name)}
        />
      </div>
    {/each}
    <div class="more">
      <Fold>
        {#snippet line()}{counted(meter.tools.length, 'tool')}{/snippet}
        <div>
          {#each meter.tools as { name, tokens } (name)}
            <div class="line"><span class="clip grow">{name}</span>{figure(tokens)}</div>
          {/each}
        </div>
      </Fold>
      <button class="link" onclick={() => (nav.overlay = { kind: 'inspector' })}>Inspect</button>
    </div>
  {:else}
    <div class="empty"></div>
    <p class="muted small">
      {chats.meter.problem ?? 'Once the agent’s model is loaded, this shows what fills its window.'}
    </p>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 0.35rem;
    padding: 0 1rem 0.6rem;
    border-bottom: 1px solid var(--line);
  }
  .head {
    display: flex;
    align-items: baseline;
    gap: 0.6rem;
    padding: 1rem 0 0.3rem;
    font-variant-numeric: tabular-nums;
  }
  h2 {
    font-size: 0.95rem;
  }
  b {
    color: var(--text);
    font-weight: 500;
  }
  p {
    margin: 0.2rem 0;
  }
  .line {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    font-variant-numeric: tabular-nums;
  }
  .more {
    position: relative;
    font-size: 0.96em;
  }
  .more > .link {
    position: absolute;
    top: 0;
    right: 0;
    font-size: 0.9em;
    line-height: 1.7rem;
  }
  .empty {
    height: 0.9rem;
    border-radius: 4px;
    background: color-mix(in srgb, var(--text) 9%, transparent);
  }
</style>
