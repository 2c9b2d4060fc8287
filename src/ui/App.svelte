<script lang="ts">
  import { provideApp, type App } from '../state/app';

  const { app }: { app: App } = $props();
  // svelte-ignore state_referenced_locally
  provideApp(app);
</script>

<main data-page={app.nav.page}><h1>Thimble</h1></main>
