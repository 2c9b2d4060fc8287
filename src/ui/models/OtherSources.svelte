<script lang="ts">
  import { useApp } from '../../state/app';
  import { IMPORT } from '../../state/models/library.svelte';
  import { Attempt } from '../kit/attempt.svelte';
  import Failure from '../kit/Failure.svelte';

  const { library } = useApp().models;
  const [adding, saving] = [new Attempt(), new Attempt()];
  const importing = $derived(library.activity[IMPORT]);
  const imported = $derived(library.outcome[IMPORT]);
  let weights = $state('');
  let wasm = $state('');
  let mirror = $derived(library.mirror);
  let said = $state('');

  function add(event: SubmitEvent) {
    event.preventDefault();
    void adding.run(async () => {
      await library.addAddress(weights.trim(), wasm.trim());
      [weights, wasm] = ['', ''];
    });
  }

  function save(event: SubmitEvent) {
    event.preventDefault();
    void saving.run(async () => {
      await library.setMirror(mirror.trim());
      said = library.mirror ? 'Downloads now use the mirror.' : 'Downloads use no mirror.';
    });
  }

  async function importFolder({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const files = [...(input.files ?? [])];
    // The library keeps the outcome, a failure too.
    if (files.length) await library.importFolder(files).catch(() => undefined);
    input.value = '';
  }
</script>

<form class="card stack" aria-label="Add a model by address" onsubmit={add}>
  <h3>Any MLC model</h3>
  <div class="row fields">
    <label class="field">
      Address of the weights
      <input
        required
        inputmode="url"
        placeholder="https://huggingface.co/…-MLC"
        bind:value={weights}
      />
    </label>
    <label class="field">
      Address of the WebGPU library
      <input required inputmode="url" placeholder="https://…-webgpu.wasm" bind:value={wasm} />
    </label>
    <button disabled={adding.busy}>Add model</button>
  </div>
  <span class="muted small">A library is a program. Add only one that you trust.</span>
  <Failure message={adding.error} />
</form>

<div class="card stack">
  <h3>From a folder</h3>
  <label class="field">
    Model folder, with its weights and its .wasm library
    <input type="file" webkitdirectory disabled={!!importing} onchange={importFolder} />
  </label>
  {#if importing}
    <progress aria-label="Importing" value={importing.done} max={importing.total || 1}></progress>
  {:else if imported}
    <p class={['notice', { error: imported.failed }]} role="status">{imported.text}</p>
  {/if}
</div>

<form class="card stack" aria-label="Mirror" onsubmit={save}>
  <h3>From a mirror</h3>
  <div class="row fields">
    <label class="field">
      Mirror address
      <input inputmode="url" placeholder="https://models.example.org" bind:value={mirror} />
    </label>
    <button>Save mirror</button>
  </div>
  <span class="muted small">
    A mirror serves <code>https://HOST/PATH</code> at <code>MIRROR/HOST/PATH</code>.
  </span>
  {#if saving.error}
    <p class="notice error" role="alert">{saving.error}</p>
  {:else if said}
    <p class="notice" role="status">{said}</p>
  {/if}
</form>
