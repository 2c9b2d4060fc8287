<script lang="ts">
  import { messageOf } from '../../core/failure';
  import { useApp } from '../../state/app';
  import { sampleFiles } from '../../state/files/samples';
  import ModelSetup from '../models/ModelSetup.svelte';

  const { chats, files, models, agents } = useApp();
  const hasFiles = $derived(files.entries.length > 0);
  let adding = $state(false);
  const sampled = $derived(
    Object.keys(sampleFiles).some((sample) => files.entries.some(({ path }) => path === sample)),
  );

  async function addSamples() {
    adding = true;
    try {
      await files.addSamples();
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
      <p class="muted small try">Try one of these on the sample files, or type your own:</p>
      <div class="requests" role="group" aria-label="Things to try">
        {#each files.sampleRequests as request (request)}
          <button disabled={chats.busy} onclick={() => chats.turns.send(chats.active, request)}>
            {request}
          </button>
        {/each}
      </div>
    {:else if !hasFiles}
      <div class="row">
        <span class="muted">Drop in files or a folder. Nothing at hand?</span>
        <button disabled={adding} onclick={addSamples}>Add sample files</button>
      </div>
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
  .try {
    margin-bottom: -0.5rem;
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
