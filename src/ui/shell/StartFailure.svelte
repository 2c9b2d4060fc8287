<script lang="ts">
  const { message }: { message: string } = $props();
</script>

<main class="page stack">
  <h1>Thimble could not start</h1>
  <p class="notice error" role="alert">{message}</p>
  <p class="muted">Nothing that you stored has been changed.</p>
  <div><button onclick={() => location.reload()}>Try again</button></div>
</main>
