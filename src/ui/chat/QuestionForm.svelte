<script lang="ts">
  import type { Question } from '../../core/session';
  import Request from './Request.svelte';

  interface Props {
    question: Question;
    disabled?: boolean;
    onanswer: (answer: string) => void;
  }

  const { question, disabled = false, onanswer }: Props = $props();
  let own = $state('');
</script>

<Request label="A question for you">
  <strong dir="auto">{question.question}</strong>
  {#if question.options.length > 0}
    <div class="row">
      {#each question.options as option, i (i)}
        <button {disabled} onclick={() => onanswer(option)}>{option}</button>
      {/each}
    </div>
  {/if}
  <form class="row" onsubmit={(event) => (event.preventDefault(), onanswer(own.trim()))}>
    <input
      class="grow"
      aria-label="Your answer"
      placeholder={question.options.length > 0 ? 'Something else' : 'Your answer'}
      bind:value={own}
    />
    <button class="primary" disabled={disabled || !own.trim()}>Answer</button>
  </form>
</Request>

<style>
  strong {
    font-weight: 600;
    white-space: pre-wrap;
  }
</style>
