import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { loadSuite } from '../../../src/cli/eval-suite';
import { defineTool } from '../../../src/core/tool';
import { fileSet, labOn, solve } from '../../support/lab';
import { call, scripted } from '../../support/scripted-model';

/** The folder with check.py and the everyday suite. */
const { THIMBLE_TASKS: root, THIMBLE_KEPT: kept, THIMBLE_SAVED: saved } = process.env;

const COUNT_FAILURES = `
import json, sys
from pathlib import Path
sys.path.insert(0, sys.argv[1])
from check import failures
print(json.dumps([len(failures(Path(t), Path(f), a)) for t, f, a in json.load(sys.stdin)]))`;

/** How many failures check.py finds in each run. */
function byCheckPy(runs) {
  const input = JSON.stringify(
    runs.map(({ task, folder, answer }) => [join(root, 'everyday', task), folder, answer]),
  );
  return JSON.parse(execFileSync('python3', ['-B', '-c', COUNT_FAILURES, root], { input }));
}

const rewriting = (change) => (task) => {
  const { files, answer } = solve(task);
  const touched = Object.keys(files).filter((path) => files[path] !== task.files[path]);
  const rewritten = touched.map((path) => [path, change(new TextDecoder().decode(files[path]))]);
  return {
    files: { ...files, ...fileSet(Object.fromEntries(rewritten)) },
    answer: change(answer).trim() || '.',
  };
};

const outcomes = {
  'the solution': solve,
  'nothing done': ({ files }) => ({ files, answer: 'Done.' }),
  'a stray file': (task) => ({
    ...solve(task),
    files: { ...solve(task).files, ...fileSet({ 'stray.txt': '' }) },
  }),
  'other digits': rewriting((text) => text.replace(/\d/g, (digit) => (+digit + 1) % 10)),
  'half the text': rewriting((text) => text.slice(0, text.length / 2)),
  'capitals and CRLF': rewriting((text) => text.toUpperCase().replace(/\r?\n/g, '\r\n')),
};

describe.skipIf(!root)('against check.py on everyday (needs THIMBLE_TASKS)', () => {
  test.each(Object.keys(outcomes))('%s', async (name) => {
    const { tasks } = await loadSuite(join(root, 'everyday'), {});
    const scratch = mkdtempSync(join(tmpdir(), 'thimble-agreement-'));
    onTestFinished(() => rmSync(scratch, { recursive: true }));
    const wanted = tasks.map(outcomes[name]);
    const leave = defineTool({
      name: 'leave',
      description: 'Leave the files of an outcome.',
      parameters: z.object({ index: z.int() }),
      effect: { kind: 'write', reversible: true },
      async run({ index }, { change }) {
        const [before, after] = [tasks[index].files, wanted[index].files];
        const operations = Object.keys({ ...before, ...after })
          .filter((path) => before[path] !== after[path])
          .map((path) => ({
            kind: !after[path] ? 'delete' : before[path] ? 'overwrite' : 'create',
            path,
            data: after[path],
          }));
        if (operations.length > 0) await change(operations);
        return { content: 'Left.' };
      },
    });
    const steps = tasks.flatMap(({ turns }, index) => [
      ...turns.slice(1).map(() => 'Noted.'),
      call('leave', { index }),
      wanted[index].answer,
    ]);
    const trials = await labOn(tasks, { tools: [leave] }).run(await scripted(...steps));

    const runs = wanted.map(({ files, answer }, index) => {
      const folder = join(scratch, String(index));
      for (const [path, data] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), data);
      }
      return { task: tasks[index].name, folder, answer };
    });
    expect(trials.map(({ failures }) => failures.length)).toEqual(byCheckPy(runs));
    expect(trials.every(({ passed }) => passed)).toBe(name === 'the solution');
  });

  test.skipIf(!kept || !saved)(
    'a real run (needs THIMBLE_KEPT and THIMBLE_SAVED, from --keep and --save)',
    () => {
      const { trials } = JSON.parse(readFileSync(saved, 'utf8'));
      const runs = trials.map(({ setup, task, repeat, answer }) => ({
        task,
        answer,
        folder: join(kept, setup, task, String(repeat), 'files'),
      }));
      expect(runs.length).toBeGreaterThan(0);
      expect(trials.map(({ failures }) => failures.length)).toEqual(byCheckPy(runs));
    },
  );
});
