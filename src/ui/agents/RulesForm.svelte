<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { numberTests, textTests, type Condition, type Rule } from '../../core/rule';
  import type { Tool } from '../../core/tool';
  import IconButton from '../kit/IconButton.svelte';
  import Check from './Check.svelte';
  import Choice from './Choice.svelte';
  import Field from './Field.svelte';
  import Fields from './Fields.svelte';
  import Item from './Item.svelte';

  /** `tools` are offered as suggestions. */
  let { rules = $bindable(), tools }: { rules: Rule[]; tools: readonly Tool[] } = $props();

  const WORDS: Record<string, string> = { glob: 'is like (glob)', regex: 'matches (regex)' };
  const tests = [...textTests, ...numberTests].map((op) => [op, WORDS[op] ?? op] as const);
  const onText = (op: string) => op in WORDS;

  const argumentsOf = ({ tool }: Rule) => [
    'path',
    ...Object.keys(tools.find(({ name }) => name === tool)?.schema.properties ?? {}),
  ];

  function setTest(test: Condition, op: Condition['op']) {
    if (onText(op) !== onText(test.op)) {
      Object.assign(test, { value: onText(op) ? '*' : 0 });
      Reflect.deleteProperty(test, 'total');
    }
    Object.assign(test, { op });
  }
</script>

{#each rules as rule, index (rule)}
  <Item title="Rule {index + 1}" bind:list={rules} {index} ordered>
    <Fields narrow>
      <Choice
        label="Action"
        options={[
          ['allow', 'Allow'],
          ['ask', 'Ask'],
          ['deny', 'Deny'],
        ]}
        bind:value={rule.action}
      />
      <Field
        label="Tool"
        at={['rules', index, 'tool']}
        suggestions={['*', ...tools.map(({ name }) => name)]}
        required
        bind:value={rule.tool}
      />
      <Choice
        label="Applies to"
        options={[
          [undefined, 'Reads and writes'],
          ['read', 'Reads'],
          ['write', 'Writes'],
        ]}
        bind:value={rule.effect}
      />
      <Field label="Reason" at={['rules', index, 'reason']} bind:value={rule.reason} />
    </Fields>
    {#each rule.when as test, place (test)}
      {const at = $derived(['rules', index, 'when', place])}
      <div class="condition" role="group" aria-label="Condition {place + 1}">
        <Fields narrow>
          <Field
            label={place === 0 ? 'When argument' : 'And argument'}
            at={[...at, 'arg']}
            suggestions={argumentsOf(rule)}
            required
            bind:value={test.arg}
          />
          <Choice
            label="Test"
            options={tests}
            bind:value={() => test.op, (op) => setTest(test, op)}
          />
          {#key onText(test.op)}
            <Field
              label="Value"
              as={onText(test.op) ? 'text' : 'number'}
              at={[...at, 'value']}
              bind:value={test.value}
            />
          {/key}
          {#if test.op !== 'glob' && test.op !== 'regex'}
            <div class="total">
              <Check
                label="Summed over the chat"
                bind:checked={
                  () => 'total' in test && test.total, (total) => Object.assign(test, { total })
                }
              />
            </div>
          {/if}
        </Fields>
        <IconButton
          label="Remove condition {place + 1}"
          icon={X}
          onclick={() => rule.when.splice(place, 1)}
        />
      </div>
    {/each}
    <div>
      <button
        class="quiet small"
        onclick={() => rule.when.push({ arg: 'path', op: 'glob', value: '*' })}
      >
        <Plus size={14} /> Add a condition
      </button>
    </div>
  </Item>
{/each}
<div>
  <button onclick={() => rules.push({ action: 'ask', tool: '*', when: [] })}>
    <Plus size={16} /> Add a rule
  </button>
</div>

<style>
  .condition {
    display: flex;
    align-items: end;
    gap: 0.4rem;
  }
  .total {
    align-self: end;
    padding-bottom: 0.4rem;
    font-size: 0.92em;
  }
</style>
