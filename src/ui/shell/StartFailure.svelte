<script lang="ts">
  const { message, onretry }: { message: string; onretry: () => void } = $props();
</script>

<main class="page stack">
  <h1>Thimble could not start</h1>
  <p class="notice error" role="alert">{message}</p>
  <p class="muted">Nothing that you stored has been changed.</p>
  <div><button onclick={onretry}>Try again</button></div>
</main>
