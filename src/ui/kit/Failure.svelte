<script lang="ts">
  const { message }: { message?: string } = $props();
</script>

{#if message}<p class="notice error" role="alert">{message}</p>{/if}
