import { Bash, defineCommand, type IFileSystem } from 'just-bash/browser';
import type { ShellOutcome } from '../../core/sandbox';
import { formatBytes } from '../../core/wording';
import { Draft } from '../draft';
import { limits } from '../limits';
import type { OpenTables, Source, TableEngine } from '../protocol';
import { shellCommands } from './commands';
import { HOME, shellFs, toBytes } from './fs';
import { weighVariables } from './memory';
import { AFTER_READ, afterRead, followReads } from './read';
import { batchOutput, redirectOutput, type Statement } from './output';

const TERMINAL = '/dev/tty';
/** just-bash's exit code for one of its own limits. */
const LIMIT_REACHED = 126;

// Counts of steps would stop honest work on large files. The deadline stops what never ends.
const UNCOUNTED = Number.MAX_SAFE_INTEGER;
const executionLimits = {
  maxCommandCount: UNCOUNTED,
  maxLoopIterations: UNCOUNTED,
  maxAwkIterations: UNCOUNTED,
  maxSedIterations: UNCOUNTED,
  maxJqIterations: UNCOUNTED,
  maxWorkUnits: UNCOUNTED,
  maxArrayElements: 5_000_000,
  maxLiveBytes: limits.shellMemory,
  maxStringLength: limits.shellMemory / 4,
  maxOutputSize: limits.shellMemory / 2,
};

interface Surroundings {
  files: Source;
  openTables: OpenTables;
  started(): void;
  output(text: string): void;
  /** Has the page end this worker, which no shell command can catch. */
  halt(reason: string): void;
}

async function newScratch(files: Source): Promise<Draft> {
  const scratch = new Draft(files, []);
  for (const folder of ['tmp', HOME.slice(1)]) scratch.mkdir(folder);
  await scratch.write('dev/null', new Uint8Array());
  return scratch;
}

export async function runShell(
  command: string,
  { files, openTables, started, output, halt }: Surroundings,
): Promise<ShellOutcome> {
  const workspace = new Draft(files, await files.list());
  let tables: Promise<TableEngine> | undefined;
  const terminal = batchOutput(output);
  const decoder = new TextDecoder();
  const devices = {
    '/dev/null': () => undefined,
    [TERMINAL]: (bytes: Uint8Array) => terminal.write(decoder.decode(bytes, { stream: true })),
  };
  const commands = shellCommands(workspace, () => (tables ??= openTables(workspace)));
  const bash = new Bash({
    fs: shellFs({ workspace, scratch: await newScratch(files), devices }) as unknown as IFileSystem,
    cwd: HOME,
    env: { HOME },
    executionLimits,
    // It patches the globals of a thread that it shares with its host, and this one is its own.
    defenseInDepth: false,
    sleep: (ms) => (terminal.flush(), new Promise((wake) => setTimeout(wake, ms))),
    customCommands: Object.entries(commands).map(([name, run]) =>
      defineCommand(name, async (args, { stdin, cwd, fs }) => ({
        ...(await run({
          args,
          cwd,
          stdin: new TextDecoder().decode(toBytes(stdin as unknown as string, 'binary')),
          readFile: (path) => fs.readFile(fs.resolvePath(cwd, path)),
        })),
        stdoutKind: 'text',
      })),
    ),
  });
  bash.registerCommand(defineCommand(AFTER_READ, afterRead));
  // Scripts that this one starts print to it, and these two words see through a redirection.
  let outermost = !/(^|[\s;])exec\s|PIPESTATUS/.test(command);
  bash.registerTransformPlugin({
    name: 'terminal',
    transform({ ast }) {
      if (outermost) redirectOutput(ast.statements as Statement[], TERMINAL);
      outermost = false;
      followReads(ast, (statement) => bash.transform(statement).ast.statements[0]);
      return { ast };
    },
  });

  const stopWeighing = weighVariables(limits.shellVariables, () => {
    const reason = `Stopped at the memory limit of ${formatBytes(limits.shellVariables)} in variables. Keep less in memory at once.`;
    halt(reason);
    throw new Error(reason);
  });
  started();
  try {
    const { stdout, stderr, exitCode } = await bash.exec(command);
    terminal.write(stdout + stderr);
    const reason = /([^:\n]*(?:limit|exceeded|too many)[^,\n]*).*\n*$/i.exec(terminal.last())?.[1];
    if (exitCode === LIMIT_REACHED && reason)
      throw new Error(`Stopped at a limit: ${reason.replace(/, increase.*/, '').trim()}.`);
    return { exitCode, operations: await workspace.operations() };
  } finally {
    stopWeighing();
    terminal.flush();
    (await tables)?.close();
  }
}
