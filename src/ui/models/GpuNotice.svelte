<script lang="ts">
  import { useApp } from '../../state/app';

  const { library } = useApp().models;
  const { gpu } = $derived(library);
</script>

{#if gpu && 'problem' in gpu}
  <p class="notice warning" role="alert">{gpu.problem}</p>
{:else if gpu?.software}
  <p class="notice warning small">
    WebGPU is running on the processor here, so models will be very slow. Turn on graphics
    acceleration in the browser’s settings.
  </p>
{/if}
