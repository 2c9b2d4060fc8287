import { conversation, goTo, send, submit, turnEnded } from './browser';

/** The steps that a designer takes on the screen. */
export function designer(page) {
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const tab = (name) => page.getByRole('tab', { name, exact: true }).click();
  const steps = {
    button,
    tab,
    group: (name) => page.getByRole('group', { name, exact: true }),
    field: (label, within = page) =>
      within.getByLabel(label, { exact: true }).filter({ visible: true }),

    async list(name = 'Agents') {
      await goTo(page, 'agents');
      await page.getByRole('tablist').waitFor();
      if (await button('Back to agents').isVisible()) await button('Back to agents').click();
      if (await button('Discard').isVisible()) await button('Discard').click();
      await tab(name);
    },
    async edit(name, part) {
      await steps.list();
      await button(`Edit ${name}`).click();
      await tab(part);
    },
    async save() {
      await button('Save').click();
      await page.getByRole('status').getByText('Saved', { exact: true }).waitFor();
    },
    /** Replaces the text of a code editor. */
    async code(label, text, within = page) {
      await within.getByRole('textbox', { name: label, exact: true }).click();
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.insertText(text);
    },
    async offer(name, buffer) {
      await steps.list();
      await page
        .locator('[accept=".zip,.json"]')
        .setInputFiles({ name, buffer, mimeType: 'application/zip' });
      return page.getByRole('dialog');
    },
    async install(definition) {
      await steps.offer('agent.json', Buffer.from(JSON.stringify(definition)));
      await button('Install').click();
      await button(`Edit ${definition.name}`).waitFor();
    },
    async chatAs(name) {
      await button('New chat').first().click();
      await page.getByRole('combobox', { name: 'Agent' }).selectOption(name);
    },
    /** The last call's line, opened to show what the model saw. */
    async lastCall() {
      const line = conversation(page).locator('[data-tool]').last();
      await line.locator('summary').first().click();
      await line.getByText('What the model saw').waitFor();
      return line.innerText();
    },
    /** Runs a call by hand, giving each of `answers` to an approval. */
    async tool(name, args = {}, ...answers) {
      await submit(page, `/tool ${name} ${JSON.stringify(args)}`);
      for (const [question, answer] of answers) {
        await button(answer, steps.group('Approval').filter({ hasText: question })).click();
      }
      await turnEnded(page);
      return steps.lastCall();
    },
    async audit() {
      await send(page, '/audit');
      const text = await steps.group('Decisions').innerText();
      await page.keyboard.press('Escape');
      return text;
    },
  };
  return steps;
}
