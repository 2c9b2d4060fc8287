<script lang="ts">
  interface Props {
    tasks: string[];
    onpick: (task: string) => void;
  }

  const { tasks, onpick }: Props = $props();
  const FIRST = 12;
  let all = $state(false);
</script>

<div class="row small">
  {#each all ? tasks : tasks.slice(0, FIRST) as task (task)}
    <button onclick={() => onpick(task)}>{task}</button>
  {/each}
  {#if !all && tasks.length > FIRST}
    <button class="quiet muted" onclick={() => (all = true)}>
      and {tasks.length - FIRST} more
    </button>
  {/if}
</div>

<style>
  .row {
    gap: 0.3rem;
  }
  button {
    padding: 0.15rem 0.55rem;
    text-align: left;
    overflow-wrap: anywhere;
  }
</style>
