<script lang="ts" generics="Value">
  import { untrack } from 'svelte';
  import type { FieldPath } from '../../design/problems';
  import { notations, problemsUnder, useForm } from './form';

  interface Props {
    label: string;
    value: Value;
    /** Where its problems are reported. */
    at?: FieldPath;
    as?: keyof typeof notations;
    hint?: string;
    placeholder?: string | number;
    /** Emptied, it is empty text. Any other field is then left out. */
    required?: boolean;
    rows?: number;
    secret?: boolean;
    suggestions?: string[];
  }

  let { value = $bindable(), as = 'text', at, label, hint, ...input }: Props = $props();
  const id = $props.id();
  const form = useForm();
  const problem = $derived(at && problemsUnder(form, at)[0]?.message);

  // The text is the user's from here on: showing the value anew would undo a half-typed list.
  const first = untrack(() => (value === undefined ? '' : notations[as].show(value as never)));

  function oninput({ currentTarget }: { currentTarget: { value: string } }) {
    const text = currentTarget.value;
    value = (text === '' && !input.required ? undefined : notations[as].read(text)) as Value;
  }

  const shared = $derived({
    id,
    oninput,
    placeholder: input.placeholder?.toString(),
    'aria-invalid': Boolean(problem),
    'aria-describedby': (problem ?? hint) && `${id}-note`,
  });
  const start = (control: { value: string }) => void (control.value = first);
</script>

<div class={['field', { whole: input.rows }]}>
  <label for={id}>{label}</label>
  {#if input.rows}
    <textarea {...shared} rows={input.rows} style:--rows={input.rows} {@attach start}></textarea>
  {:else}
    <input
      {...shared}
      type={input.secret ? 'password' : 'text'}
      inputmode={as === 'number' ? 'decimal' : undefined}
      list={input.suggestions && `${id}-list`}
      autocomplete="off"
      spellcheck="false"
      {@attach start}
    />
  {/if}
  {#if input.suggestions}
    <datalist id="{id}-list">
      {#each new Set(input.suggestions) as option (option)}<option value={option}></option>{/each}
    </datalist>
  {/if}
  {#if problem ?? hint}
    <span id="{id}-note" class={['small', { muted: !problem, problem }]}>{problem ?? hint}</span>
  {/if}
</div>

<style>
  .field {
    min-width: 0;
  }
  .whole {
    grid-column: 1 / -1;
  }
  input,
  textarea {
    width: 100%;
  }
  textarea {
    min-height: calc(var(--rows) * 1lh + 0.8rem);
    max-height: 50vh;
    field-sizing: content;
    resize: vertical;
  }
  .problem {
    color: var(--danger);
  }
  .field :global([aria-invalid='true']) {
    border-color: var(--danger);
  }
</style>
