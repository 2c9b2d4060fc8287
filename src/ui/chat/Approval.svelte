<script lang="ts">
  import type { ApprovalRequest } from '../../core/session';
  import OperationsPreview from '../files/OperationsPreview.svelte';
  import Verbatim from '../kit/Verbatim.svelte';
  import Request from './Request.svelte';

  interface Props {
    request: ApprovalRequest;
    onreply: (allowed: boolean) => void;
  }

  const { request, onreply }: Props = $props();

  // The second half of a double click must not allow whatever is asked next.
  const allow = ({ detail }: MouseEvent) => detail < 2 && onreply(true);
</script>

<Request label="Approval">
  <div><strong>Allow this?</strong> {request.reason}</div>
  {#if request.operations}
    <OperationsPreview operations={request.operations} />
  {:else}
    <Verbatim label={request.tool} text={JSON.stringify(request.args, undefined, 2)} />
  {/if}
  <div class="row">
    <button class="primary" onclick={allow}>Allow</button>
    <button onclick={() => onreply(false)}>Deny</button>
  </div>
</Request>

<style>
  strong {
    font-weight: 600;
  }
</style>
