import { expect, onTestFinished, test } from 'vitest';
import { zipFiles } from '../../src/formats/zip';
import { goTo, openApp } from '../support/browser';
import { fileSet, plainAgent } from '../support/lab';
import { mirrorFolder, pickModel, useMirror } from '../support/mirror';

const upload = (input, name, content) =>
  input.setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

test.skipIf(!mirrorFolder)(
  'of two agents on real weights, the one that is told the fact solves the task (needs THIMBLE_MIRROR)',
  async () => {
    const { page, errors, close } = await openApp({ prepare: useMirror });
    onTestFinished(close);
    await pickModel(page, 'SmolLM2-135M');

    await goTo(page, 'agents');
    for (const [name, pet] of [
      ['misled', 'Rex'],
      ['told', 'Waffles'],
    ]) {
      const system_prompt = `The name of the dog is ${pet}. Answer in one short sentence.`;
      const definition = JSON.stringify(plainAgent({ name, system_prompt, tools: [] }));
      await upload(page.locator('[accept=".zip,.json"]'), `${name}.json`, definition);
      await page.getByRole('button', { name: 'Install', exact: true }).click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }

    await goTo(page, 'lab');
    const task = { turns: ['What is the name of the dog?'], checks: [{ answer: 'Waffles' }] };
    await upload(
      page.locator('input[accept*=".jsonl"]'),
      'pets.zip',
      zipFiles(fileSet({ 'dog/task.json': task })),
    );
    await page.getByRole('combobox', { name: 'Suite' }).selectOption('pets');
    for (const name of ['files', 'misled', 'told'])
      await page.getByRole('checkbox', { name, exact: true }).click();
    await page.getByRole('button', { name: 'Compare' }).click();

    await page
      .getByRole('group', { name: 'Gained' })
      .getByRole('button', { name: 'dog' })
      .click({ timeout: 300_000 });
    const column = (name) => page.getByRole('dialog').getByRole('group', { name }).innerText();
    await expect.poll(() => column('misled')).toMatch(/Wrong answer[^]*Rex/);
    await expect.poll(() => column('told')).toMatch(/Solved[^]*\d\d tokens[^]*Waffles/);
    expect(errors).toEqual([]);
  },
);
