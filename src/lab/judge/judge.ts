import { entriesOf, type Entry } from '../../core/entry';
import { messageOf } from '../../core/failure';
import type { ReadableFiles, Sandbox } from '../../core/sandbox';
import type { Tool } from '../../core/tool';
import type { FileSet, Task } from '../tasks/task';
import { judgeFixture } from './fixture';
import { judgeOutcome, type Search } from './outcome';
import { judgeCase } from './single-call';
import type { Verdict } from './verdict';

interface Attempt {
  entries: readonly Entry[];
  answer: string;
  files: FileSet;
  tools: readonly Tool[];
}

export async function snapshot(files: ReadableFiles): Promise<FileSet> {
  const paths = (await files.list()).filter(({ kind }) => kind === 'file').map(({ path }) => path);
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [path, await files.read(path)] as const)),
  );
}

/** An imported task's regex may backtrack for ever, so it runs under the sandbox's deadline. */
const searchIn =
  (sandbox: Sandbox, task: string): Search =>
  async (source, text) => {
    const script = 'return new RegExp(input.source).test(input.text);';
    const { value } = await sandbox
      .run({ source: script, input: { source, text } })
      .catch((error: unknown) => {
        throw new Error(
          `A regular expression of the task ${task} could not be checked. ${messageOf(error)}`,
        );
      });
    return value === true;
  };

export async function judge(task: Task, attempt: Attempt, sandbox: Sandbox): Promise<Verdict> {
  const { entries, answer, files, tools } = attempt;
  switch (task.format) {
    case 'outcome':
      return judgeOutcome(
        task.spec,
        { before: task.files, after: files, answer },
        searchIn(sandbox, task.name),
      );
    case 'fixture': {
      const calls = entriesOf(entries, 'result').map(({ tool, args }) => ({ name: tool, args }));
      return judgeFixture(task.spec, calls, tools);
    }
    case 'case': {
      const reply = entriesOf(entries, 'assistant').find(({ calls }) => calls.length > 0);
      return judgeCase(task.spec, reply?.calls ?? []);
    }
  }
}
