#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../core/failure';

const wholeNumber = (least: number, most: number) => (text: string) => {
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= least && value <= most) return value;
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

const listOf =
  <Item>(parse: (text: string) => Item) =>
  (text: string) => {
    const items = text.split(',').map((item) => item.trim());
    if (items.includes('')) throw new InvalidArgumentError('An item of the list is empty.');
    return items.map(parse);
  };

function regex(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error)}.`);
  }
}

function levels(text: string): number[] {
  if (/^\d(?:,?\d)*$/.test(text)) return [...text.replaceAll(',', '')].map(Number);
  throw new InvalidArgumentError('Give digits, such as 1 or 2,3.');
}

const DEFAULT_WINDOW = 4096;
const windowSize = wholeNumber(4096, 32768);

const program = new Command('thimble')
  .description('Serve the Thimble app on this computer.')
  .version(version)
  .enablePositionalOptions()
  .option('--port <number>', 'another port, which has its own storage', wholeNumber(0, 65535))
  .action(async ({ port }: { port?: number }) => {
    await (await import('./serve')).serve(port);
  });

const onFolder = (name: string) =>
  program
    .command(name)
    .requiredOption('--dir <folder>', 'the folder to work on')
    .option('--window <tokens>', 'the context window', windowSize, DEFAULT_WINDOW)
    .option('--agent <name or path>', 'a bundled agent, a definition or a package', 'files')
    .option('--yes', 'allow changes, and answer yes to every approval');

onFolder('run')
  .description('Have one chat about a folder, on llama-server.')
  .requiredOption('--server <url>', "llama-server's address")
  .option('--json', 'print the reply, the exit reason and the whole log as JSON')
  .argument('<turn...>', 'what the user types, in order')
  .action(async (turns, options) => (await import('./run')).runCommand(turns, options));

onFolder('tool')
  .description('Make one tool call, with no model, and print what the model would see.')
  .argument('<name>')
  .argument('[json]', 'the arguments', '{}')
  .action(async (name, json, options) => (await import('./tool')).toolCommand(name, json, options));

program
  .command('eval')
  .description('Run a suite of tasks on llama-server, and compare agents, models and windows.')
  .argument('<suite>', 'a folder, a zip, a .json or .jsonl file, or "starter"')
  .requiredOption('--server <urls>', "llama-server's address, or several", listOf(String))
  .option('--agent <names or paths>', 'the agents to compare', listOf(String), ['files'])
  .option('--window <tokens>', 'the windows to compare', listOf(windowSize), [DEFAULT_WINDOW])
  .option('--repeats <number>', 'how often each task runs', wholeNumber(1, 100), 1)
  .option('--only <regex>', 'run the tasks whose names match', regex)
  .option('--levels <digits>', 'run the tasks of these levels', levels)
  .option(
    '--ablate [parts]',
    'switch off each part in turn: all, or aids, descriptions, an aid or a tool by name',
    listOf(String),
  )
  .option('--jobs <number>', 'tasks at once, for a server with slots', wholeNumber(1, 64), 1)
  .option('--timeout <seconds>', 'the longest that a turn may take', wholeNumber(1, 86_400))
  .option('--json', 'print a JSON array with one object for each run')
  .addOption(new Option('--transcripts', "add each run's log to the JSON").implies({ json: true }))
  .addOption(new Option('--csv', 'print a row for each run').conflicts(['json', 'transcripts']))
  .option('--save <file>', 'keep the experiment in this file, and resume it if it is there')
  .option('--against <file>', 'compare with a saved experiment, task by task')
  .option('--keep <folder>', "write each run's final files and reply under this folder")
  .action(async (suite, options) => (await import('./eval')).evalCommand(suite, options));

try {
  await program.parseAsync();
} catch (error) {
  console.error(`Error: ${messageOf(error)}`);
  process.exitCode = 1;
}
