import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { agentSchema } from '../../src/core/agent';
import { appReady, conversation, goTo, openApp, send, submit, turnEnded } from '../support/browser';
import { noAids } from '../support/design';
import { mirrorFolder, pickModel, useMirror } from '../support/mirror';

const TURN_MS = 240_000;

// With no tools and no prompt, a turn takes seconds on a CPU.
const plain = agentSchema.parse({ name: 'plain', system_prompt: 'Be brief.', aids: noAids });

const gpuWorkers = (page) => page.workers().filter((worker) => worker.url().includes('gpu-worker'));
const pickPlain = (page) => page.getByRole('combobox', { name: 'Agent' }).selectOption('plain');

describe.runIf(mirrorFolder)('WebLLM in the page (needs THIMBLE_MIRROR)', () => {
  let app, page, mirror;
  beforeAll(async () => {
    app = await openApp({ prepare: async (context) => (mirror = await useMirror(context)) });
    ({ page } = app);
    await page.evaluate(async (agent) => {
      const opening = indexedDB.open('thimble');
      await new Promise((done) => (opening.onsuccess = done));
      const writing = opening.result.transaction('agents', 'readwrite');
      writing.objectStore('agents').put(agent, agent.name);
      await new Promise((done) => (writing.oncomplete = done));
      opening.result.close();
    }, plain);
    await page.reload();
    await appReady(page);
    await pickModel(page, 'SmolLM2-135M');
    await pickPlain(page);
    mirror.requests.length = 0;
  });
  afterAll(() => app?.close());

  test('a device that is lost during a turn is replaced, and the turn goes on', async () => {
    const [worker] = gpuWorkers(page);
    await submit(page, 'What is the capital of France?');
    await conversation(page).getByText(/^The/).waitFor({ timeout: TURN_MS });
    await worker.evaluate(() => {
      const { createCommandEncoder } = GPUDevice.prototype;
      GPUDevice.prototype.createCommandEncoder = function (...args) {
        this.destroy();
        return createCommandEncoder.apply(this, args);
      };
    });
    await turnEnded(page, TURN_MS);
    expect(await conversation(page).innerText()).toContain('The capital of France is Paris');
    expect(gpuWorkers(page)).toHaveLength(1);
    expect(gpuWorkers(page)).not.toContain(worker);
  });

  test('a dead worker is noticed, and a smaller window or model is on offer', async () => {
    await gpuWorkers(page)[0].evaluate(() => void setTimeout(close));
    await goTo(page, 'models');
    const card = page.getByRole('region', { name: 'Picked model' });
    expect(await card.getByRole('alert').innerText()).toMatch(/worker was ended.*smaller window/s);
    await card.getByRole('button', { name: 'Try again' }).click();
    await page.locator('[data-status="ready"]').waitFor({ timeout: TURN_MS });
    await goTo(page, 'chat');
  });

  test('a second tab takes the GPU over, from the disk, and works after Stop', async () => {
    const other = await app.context.newPage();
    await other.goto(`${app.url}#/models`);
    await other.getByText('In use in another tab').first().waitFor();
    expect(gpuWorkers(other)).toEqual([]);

    await goTo(other, 'chat');
    await other.getByRole('button', { name: 'New chat' }).first().click();
    await pickPlain(other);
    await submit(other, 'Write a long story about a fox.');
    await other.locator('[data-model="ready"]').waitFor({ timeout: TURN_MS });
    expect([gpuWorkers(page).length, gpuWorkers(other).length]).toEqual([0, 1]);
    await page.locator('[data-model="elsewhere"]').waitFor();

    await other.getByRole('button', { name: 'Stop', exact: true }).click();
    await turnEnded(other, 5000);
    await other.getByRole('button', { name: 'New chat' }).first().click();
    await pickPlain(other);
    await send(other, 'What is the capital of Italy?', TURN_MS);
    expect(await conversation(other).innerText()).toContain('Rome');
    expect([mirror.requests, app.errors]).toEqual([[], []]);
  });
});
