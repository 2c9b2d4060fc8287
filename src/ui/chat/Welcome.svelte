<script lang="ts">
  import { messageOf } from '../../core/failure';
  import { useApp } from '../../state/app';
  import ModelSetup from '../models/ModelSetup.svelte';

  const { chats, files, models, agents } = useApp();
  const hasFiles = $derived(files.entries.length > 0);
  let adding = $state(false);
  let sampled = $state(false);

  async function addSamples() {
    adding = true;
    try {
      await files.addSamples();
      sampled = true;
    } catch (error) {
      chats.active.error = messageOf(error);
    }
    adding = false;
  }
</script>

<div class="welcome">
  <div class="stack">
    <h2>What shall we do with your files?</h2>
    <p class="muted">
      Thimble reads, totals, edits and sorts them with a small model that runs on this device. Every
      change can be undone.
    </p>
    {#if !models.current && !agents.named(chats.active.record.agent)?.model}<ModelSetup />{/if}
    {#if sampled}
      <div class="requests" role="group" aria-label="Things to try">
        {#each files.sampleRequests as request (request)}
          <button disabled={chats.busy} onclick={() => chats.turns.send(chats.active, request)}>
            {request}
          </button>
        {/each}
      </div>
    {:else if !hasFiles}
      <p class="muted">
        Drop in files or a folder, or
        <button class="link" disabled={adding} onclick={addSamples}>
          try it with sample files
        </button>.
      </p>
    {:else}
      <p class="muted">Ask a question or describe a change. Type @ to name a file.</p>
    {/if}
  </div>
</div>

<style>
  .welcome {
    display: flex;
    flex: 1;
    min-height: 0;
    overflow: auto;
  }
  .stack {
    gap: 1rem;
    width: min(100%, 40rem);
    margin: auto;
    padding: 1.5rem 1rem;
  }
  h2 {
    font-size: 1.6rem;
    letter-spacing: -0.015em;
  }
  p {
    margin: 0;
  }
  .requests {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
    gap: 0.5rem;
  }
  .requests button {
    justify-content: start;
    padding: 0.6rem 0.8rem;
    font-size: 0.94em;
    text-align: left;
  }
</style>
