import { messageOf } from '../../core/failure';
import { cleanPath } from '../../core/path';
import { oneAtATime } from '../../core/queue';
import { writeCsv } from '../../formats/csv';
import type { Draft } from '../draft';
import type { TableEngine } from '../protocol';
import { scriptFiles } from '../script-files';
import { HOME, resolvePath } from './fs';

interface Invocation {
  args: string[];
  stdin: string;
  cwd: string;
  readFile(path: string): Promise<string>;
}

type Command = (call: Invocation) => Promise<{ stdout: string; stderr: string; exitCode: number }>;

const SQL_USAGE = 'Usage: sql [--json | --no-header] "SELECT ..."';
const JS_USAGE = "Usage: js 'CODE' [ARG...] or js FILE.js [ARG...]";

function sqlCommand(tables: () => Promise<TableEngine>): Command {
  // xargs -P runs commands side by side, and the engine takes one query at a time.
  const inTurn = oneAtATime();
  const run: Command = async ({ args, stdin }) => {
    const flags = args.filter((arg) => /^--?[a-z-]+$/.test(arg));
    const query = args.filter((arg) => !flags.includes(arg)).join(' ') || stdin;
    try {
      if (!query.trim() || flags.some((flag) => !['--json', '--no-header'].includes(flag)))
        throw new Error(SQL_USAGE);
      const json = flags.includes('--json');
      const { columns, rows, notes } = await (await tables()).query(query, { limit: Infinity });
      const records = () =>
        rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
      const stdout = json
        ? `${JSON.stringify(records())}\n`
        : writeCsv(flags.includes('--no-header') ? rows : [columns, ...rows]);
      return { stdout, stderr: notes.map((note) => `Note: ${note}\n`).join(''), exitCode: 0 };
    } catch (error) {
      return { stdout: '', stderr: `sql: ${messageOf(error)}\n`, exitCode: 1 };
    }
  };
  return (call) => inTurn(() => run(call));
}

function jsCommand(draft: Draft): Command {
  return async ({ args: given, stdin, cwd, readFile }) => {
    const [first, ...args] = ['-e', '-p', '-c'].includes(given[0] ?? '') ? given.slice(1) : given;
    let stdout = '';
    const inWorkspace = (path: string) => {
      const whole = resolvePath(cwd, path);
      if (!`${whole}/`.startsWith(`${HOME}/`)) throw new Error(`${path} is outside the workspace.`);
      return cleanPath(whole.slice(HOME.length));
    };
    try {
      const code =
        first === undefined
          ? stdin
          : /^[\p{L}\d_ ./-]+\.[cm]?js$/u.test(first)
            ? await readFile(first)
            : first;
      if (!code.trim()) throw new Error(JS_USAGE);
      const { evaluate, syntaxFault } = await import('../quickjs');
      const body = code.replace(/^#!.*/, '');
      // As at a prompt, a lone expression is printed.
      const expression = `return (${body.replace(/;\s*$/, '')}\n)`;
      const value = await evaluate({
        source: (await syntaxFault(expression)) ? body : expression,
        values: { input: first === undefined ? '' : stdin, args },
        files: scriptFiles(draft, { writable: true }, inWorkspace),
        log: (line) => (stdout += `${line}\n`),
      });
      if (value !== undefined)
        stdout += `${typeof value === 'string' ? value : JSON.stringify(value)}\n`;
      return { stdout, stderr: '', exitCode: 0 };
    } catch (error) {
      const message = messageOf(error);
      const advice = /'(require|process|fs|fetch)' is not defined/.test(message)
        ? '. Use input, args, await files.read(path) and await files.write(path, text).'
        : '';
      return { stdout, stderr: `js: ${message}${advice}\n`, exitCode: 1 };
    }
  };
}

const missing =
  (name: string, advice: string): Command =>
  () =>
    Promise.resolve({ stdout: '', stderr: `${name}: not available. ${advice}\n`, exitCode: 127 });

/** Here a pipe's first command must end before the next begins, so this one cannot go on for ever. */
const yes: Command = ({ args }) =>
  Promise.resolve({
    stdout: `${args.join(' ') || 'y'}\n`.repeat(100_000),
    stderr: '',
    exitCode: 0,
  });

const ABSENT = {
  'There is no network.': ['curl', 'wget', 'ssh', 'git', 'pip', 'npm'],
  'Use js, awk or sql.': ['python', 'python3', 'perl'],
  'Use sql "SELECT ...".': ['sqlite3'],
  'Import and download zips in the Files panel.': ['zip', 'unzip', 'tar', 'gzip', 'gunzip', 'zcat'],
};

/** Thimble's own commands, and for those that models often try, what to use instead. */
export function shellCommands(
  draft: Draft,
  tables: () => Promise<TableEngine>,
): Record<string, Command> {
  const absent = Object.entries(ABSENT).flatMap(([advice, names]) =>
    names.map((name) => [name, missing(name, advice)]),
  );
  return {
    ...Object.fromEntries(absent),
    yes,
    sql: sqlCommand(tables),
    js: jsCommand(draft),
    node: jsCommand(draft),
  };
}
