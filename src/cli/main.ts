#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../core/failure';

const wholeNumber = (least: number, most: number) => (text: string) => {
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= least && value <= most) return value;
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

const windowOption = () =>
  new Option('--window <tokens>', 'the context window')
    .argParser(wholeNumber(4096, 32768))
    .default(4096);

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
    .addOption(windowOption())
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

try {
  await program.parseAsync();
} catch (error) {
  console.error(`Error: ${messageOf(error)}`);
  process.exitCode = 1;
}
