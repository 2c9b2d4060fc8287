<script lang="ts">
  import type { LabState } from '../../state/lab/lab.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import type { Side } from './side';
  import TrialColumn from './TrialColumn.svelte';

  interface Props {
    lab: LabState;
    task: string;
    sides: Side[];
    onclose: () => void;
  }

  const { lab, task, sides, onclose }: Props = $props();
</script>

<Dialog title={task} wide {onclose}>
  <div class="columns">
    {#each sides as side, i (i)}<TrialColumn {lab} {task} {side} />{/each}
  </div>
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    align-items: start;
    gap: 1.25rem;
  }
</style>
