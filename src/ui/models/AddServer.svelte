<script lang="ts">
  import type { Server } from '../../core/model-host';
  import { useApp } from '../../state/app';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';

  const { servers } = useApp().models;
  const attempt = new Attempt();
  let address = $state('');
  let apiKey = $state('');
  /** The server's models, when it has several to pick from. */
  let offered = $state.raw<Server[]>([]);
  let chosen = $state(0);

  async function add() {
    const found = offered.length
      ? [offered[chosen]]
      : await servers.discover(address, apiKey.trim());
    const [server] = found;
    if (found.length > 1) [offered, chosen] = [found.filter((one) => !!one), 0];
    else if (server) {
      await servers.add(server, apiKey.trim());
      [address, apiKey, offered] = ['', '', []];
    }
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void attempt.run(add);
  }
</script>

<form class="card stack" aria-label="Add a model server" onsubmit={submit}>
  <div class="row fields">
    <label class="field">
      Server address
      <input
        required
        inputmode="url"
        placeholder="http://localhost:8080"
        bind:value={address}
        oninput={() => (offered = [])}
      />
    </label>
    <label class="field">
      API key (optional)
      <input
        type="password"
        autocomplete="off"
        bind:value={apiKey}
        oninput={() => (offered = [])}
      />
    </label>
    {#if offered.length}
      <label class="field">
        Model on the server
        <select bind:value={chosen}>
          {#each offered as { model }, place (place)}<option value={place}>{model}</option>{/each}
        </select>
      </label>
    {/if}
    <button disabled={attempt.busy}>Add server</button>
  </div>
  <Failure message={attempt.error} />
</form>
