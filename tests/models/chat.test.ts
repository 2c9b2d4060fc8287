import { expect, onTestFinished, test } from 'vitest';
import { appReady, composer, conversation, openApp, submit, turnEnded } from '../support/browser';
import { designer } from '../support/design-page';
import { button } from '../support/device';
import { mirrorFolder, pickModel, useMirror } from '../support/mirror';

const SLOW = 300_000;

// One tool and no side questions, so that the call is the model's own and the prompt is short.
const mover = {
  name: 'mover',
  system_prompt: 'You move files.',
  tools: ['move_file'],
  aids: { briefing: false, checks: false, decisions: false },
  limits: { steps: 2 },
};

test.skipIf(!mirrorFolder)(
  'a real model renames an imported file, and all is there after a reload (needs THIMBLE_MIRROR)',
  async () => {
    const { page, errors, close } = await openApp({ prepare: useMirror });
    onTestFinished(close);
    const files = page.getByRole('region', { name: 'Files' });
    await page.getByLabel('Files to add').setInputFiles({
      name: 'draft.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from('Dear Sam'),
    });
    await files.getByText('draft.txt').waitFor();
    await designer(page).install(mover);
    await designer(page).chatAs('mover');
    await pickModel(page, 'SmolLM2-135M');

    const meter = page.getByRole('meter', { name: 'Tokens used' });
    const used = async () => Number(await meter.getAttribute('aria-valuenow'));
    const fixed = await used();
    await composer(page).fill('move file: draft.txt, letter.txt');
    await expect.poll(used).toBeGreaterThan(fixed);
    const typed = await used();
    // As long as a person takes to read their message over.
    await page.waitForTimeout(3000);
    await composer(page).press('Enter');
    await turnEnded(page, SLOW);

    const line = page.locator('[data-tool="move_file"]').first();
    expect(await line.getAttribute('data-status')).toBe('ok');
    expect(await page.getByRole('group', { name: 'Changes' }).innerText()).toContain('letter.txt');

    await line.locator('summary').click();
    await button(page, 'Inspect the prompt behind this call').click();
    const inspector = page.getByRole('dialog', { name: 'Inspector' });
    const sent = inspector.getByRole('group', { name: `The exact text sent, ${typed} tokens` });
    expect(await sent.textContent()).toMatch(/letter\.txt<\|im_end\|>\n<\|im_start\|>assistant\n$/);
    const figure = async (name) =>
      Number(new RegExp(`${name}\\s+(\\d+)`).exec(await inspector.innerText())[1]);
    expect((await figure('Reused')) + (await figure('Prefilled'))).toBe(typed);
    // This was the first request, so whatever it reused was read while the message was typed.
    expect(await figure('Reused')).toBeGreaterThan(4);
    await page.keyboard.press('Escape');

    await submit(page, 'Read this first. '.repeat(150));
    await conversation(page)
      .getByRole('progressbar', { name: 'Reading' })
      .waitFor({ timeout: SLOW });
    await button(page, 'Stop').click();
    await page.locator('[data-reason="stopped"]').waitFor({ timeout: SLOW });

    await page.reload();
    await appReady(page);
    await page.locator('[data-tool="move_file"][data-status="ok"]').waitFor();
    await files.getByText('letter.txt').click();
    await page.getByRole('dialog').getByText('Dear Sam').waitFor();
    expect(await files.getByText('draft.txt').count()).toBe(0);
    expect(errors).toEqual([]);
  },
);
