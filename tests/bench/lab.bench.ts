import { onTestFinished, test } from 'vitest';
import { loadSuite } from '../../src/cli/eval-suite';
import { summarise } from '../../src/lab/summary';
import { report, time } from '../support/bench';
import { goTo, openApp } from '../support/browser';
import { labOn, plainAgent } from '../support/lab';
import { longestTask, watchTasks } from '../support/long-tasks';
import { scripted } from '../support/scripted-model';

const endless = () => scripted(...Array(500).fill('Done.'));

/** 30 setups on 100 tasks, each run a copy of one real run. */
async function largeExperiment() {
  const agents = Array.from({ length: 30 }, (_, i) => plainAgent({ name: `agent ${i}` }));
  const { experiment, run } = labOn(
    { 'a/task.json': { turns: ['Hi'], checks: [{ answer: 'yes' }] } },
    { agents },
  );
  const runs = await run(await endless());
  const tasks = Array.from({ length: 100 }, (_, i) => `task-${i}`);
  const trials = runs.flatMap((trial, s) =>
    tasks.map((task, t) =>
      (t * 7 + s * 13) % 10 < 6
        ? { ...trial, task, passed: true, cause: undefined }
        : { ...trial, task },
    ),
  );
  return { ...experiment, tasks, trials };
}

test('what the lab adds to a run', async () => {
  const { tasks } = await loadSuite('starter', {});
  await labOn(tasks).run(await endless());
  const [{ run, experiment }, model] = [labOn(tasks, { repeats: 5 }), await endless()];
  const whole = await time(() => run(model));
  const turns = experiment.trials.reduce((sum, { seconds }) => sum + seconds * 1000, 0);
  report('the turns of a task, on a scripted model (the floor)', turns / 100, { unit: 'ms' });
  report('workspace, judging and counting, a task', (whole - turns) / 100, {
    unit: 'ms',
    atMost: 20,
  });
});

test('an experiment of 3,000 runs', async () => {
  const experiment = await largeExperiment();
  report('all its statistics', await time(() => summarise(experiment)), { unit: 'ms', atMost: 30 });

  const { page, close } = await openApp({ prepare: watchTasks });
  onTestFinished(close);
  await goTo(page, 'lab');
  const buffer = Buffer.from(JSON.stringify(experiment));
  await page
    .locator('input[accept=".json"]')
    .setInputFiles({ name: 'large.json', mimeType: 'application/json', buffer });
  await page.getByRole('main').getByRole('button', { name: 'Lab', exact: true }).click();
  await longestTask(page);
  await page.getByText('30 setups on suite').click();
  await page.locator('#every-task').waitFor();
  report('longest task while it opens', await longestTask(page), { unit: 'ms', atMost: 100 });
});
