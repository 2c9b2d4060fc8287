import { join } from 'node:path';
import { test } from 'vitest';
import { loadSuite } from '../../src/cli/eval-suite';
import { filesAgent } from '../../src/design/bundled/files';
import { smollm2 } from '../../src/model/dialects/smollm2';
import { cachedRuntime } from '../../src/model/runtimes/cached-runtime';
import { prove } from '../../src/model/runtimes/engine';
import { createTokenModel } from '../../src/model/token-model';
import { report } from '../support/bench';
import { labOn } from '../support/lab';
import { hasWebGpu, loadOnLavapipe, WEBGPU_NEEDS } from '../support/webgpu';

const { THIMBLE_TASKS } = process.env;

test.runIf(hasWebGpu && THIMBLE_TASKS)(
  `the first easy task of each kind on WebLLM (${WEBGPU_NEEDS}, and THIMBLE_TASKS)`,
  async () => {
    const { tasks } = await loadSuite(join(THIMBLE_TASKS, 'everyday'), { levels: [1] });
    const kindOf = ({ name }) => name.split('-')[0];
    const firsts = tasks.filter((task, at) => at === 0 || kindOf(task) !== kindOf(tasks[at - 1]));
    const id = 'SmolLM2-1.7B';
    const { webllm, engine, sample, vocabulary } = await loadOnLavapipe(id);
    const runtime = cachedRuntime(engine, await prove(engine, sample));
    const model = await createTokenModel({
      id,
      window: 4096,
      dialect: smollm2,
      vocabulary,
      runtime,
    });
    const trials = await labOn(firsts, { agents: [filesAgent] }).run(model);
    await webllm.unload();
    for (const { task, passed, seconds, answer } of trials)
      console.log(task, passed, `${Math.round(seconds)} s`, JSON.stringify(answer));
    report(`solved of ${firsts.length}`, trials.filter(({ passed }) => passed).length, {
      atLeast: 6,
    });
  },
);
