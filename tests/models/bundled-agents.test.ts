import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAgent } from '../../src/cli/agent';
import { WINDOWS } from '../../src/core/model-host';
import { bundledAgents } from '../../src/design/bundled/agents';
import { costOf } from '../../src/design/cost';
import { smollm2 } from '../../src/model/dialects/smollm2';
import { createTokenModel } from '../../src/model/token-model';
import { readTokenizer } from '../../src/model/tokenizer';
import { mirrorFolder } from '../support/mirror';
import { memoryWorkspace } from '../support/workspace';

const TOKENIZER =
  'huggingface.co/mlc-ai/SmolLM2-135M-Instruct-q0f32-MLC/resolve/main/tokenizer.json';

describe.runIf(mirrorFolder)("with SmolLM2's own tokenizer (needs THIMBLE_MIRROR)", () => {
  test('each bundled agent takes at most 15% of the budget at every window', async () => {
    const vocabulary = readTokenizer(readFileSync(join(mirrorFolder, TOKENIZER), 'utf8'));
    const model = await createTokenModel({
      id: 'counts',
      window: 4096,
      dialect: smollm2,
      vocabulary,
      runtime: {},
    });
    for (const { name } of bundledAgents) {
      const agent = await loadAgent(name, memoryWorkspace());
      for (const window of WINDOWS) {
        const { fixed, budget } = await costOf(agent, { ...model, window });
        expect.soft(fixed, `${name} at ${window}`).toBeLessThanOrEqual(budget.input * 0.15);
      }
    }
  });
});
