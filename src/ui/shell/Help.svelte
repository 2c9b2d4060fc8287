<script lang="ts">
  import { useApp } from '../../state/app';
  import { commandsOf } from '../chat/commands';
  import { keys } from './keys';

  const app = useApp();
</script>

{#snippet table(title: string, rows: readonly (readonly [string, string])[])}
  <h3>{title}</h3>
  <table>
    <tbody>
      {#each rows as [name, does], i (i)}
        <tr><th scope="row"><code>{name}</code></th><td>{does}</td></tr>
      {/each}
    </tbody>
  </table>
{/snippet}

{@render table('Keys', keys)}
{#await commandsOf(app) then commands}
  {@render table(
    'Commands',
    commands.map(({ usage, description }) => [usage, description]),
  )}
{/await}

<style>
  th {
    width: 38%;
    vertical-align: top;
  }
</style>
