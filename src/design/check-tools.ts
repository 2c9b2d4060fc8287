import { validArguments } from '../agent/calls/arguments';
import { toolNameOf, type CustomTool, type ToolChoice } from '../core/custom-tool';
import { messageOf } from '../core/failure';
import { cleanPath } from '../core/path';
import type { Tool } from '../core/tool';
import { buildTool } from './custom-tool';
import { fixedValues } from './fork';
import { suggestion, type FieldPath, type Problem } from './problems';
import { parameterType } from './script-tool';

type Report = (path: FieldPath, message: string) => void;

/** Runs a check that throws, and reports what it says. */
export function attempt(report: Report, path: FieldPath, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    report(path, messageOf(error));
  }
}

export const parameterNames = ({ schema }: Tool): string[] => Object.keys(schema.properties ?? {});

export function noSuchBuiltIn(name: string, builtIns: readonly Tool[]): string {
  const meant = builtIns.find(({ aliases }) => aliases?.includes(name));
  const names = builtIns.map((tool) => tool.name);
  return `There is no tool ${name}.${suggestion(meant?.name ?? name, names)}`;
}

function checkParameters(custom: CustomTool, builtIns: readonly Tool[], report: Report) {
  if (custom.kind === 'script') {
    for (const [name, parameter] of Object.entries(custom.parameters)) {
      const { type, minimum = -Infinity, maximum = Infinity, default: fallback } = parameter;
      const at = (field: string) => ['parameters', name, field];
      if (parameter.enum && type !== 'string') report(at('enum'), 'Only a string has choices.');
      if (minimum > maximum) report(at('minimum'), 'This is above the maximum.');
      if (fallback !== undefined && !parameterType(parameter).safeParse(fallback).success) {
        report(at('default'), 'The parameter does not accept this value.');
      }
    }
    attempt(report, ['folder'], () => cleanPath(custom.folder ?? ''));
    if (custom.files === 'write' && custom.effect === 'read') {
      report(['effect'], 'A tool that may write files is not a reading tool.');
    }
  }
  const base = custom.kind === 'fork' && builtIns.find(({ name }) => name === custom.base);
  if (!base) return;
  const known = parameterNames(base);
  const taken = new Set(known);
  for (const [old, { name = old }] of Object.entries(custom.parameters ?? {})) {
    if (!known.includes(old)) {
      report(['parameters', old], `${base.name} has only ${known.join(', ')}.`);
    } else if (name !== old && taken.has(name)) {
      report(['parameters', old, 'name'], `${name} already names another parameter.`);
    }
    taken.add(name);
  }
  const fixed = fixedValues(base, custom);
  const { error } = base.parameters.safeParse({ ...base.example, ...fixed });
  for (const { path, message } of error?.issues ?? []) {
    const name = String(path[0]);
    if (name in fixed) report(['parameters', name, 'value'], message);
  }
}

function checkRegistration(custom: CustomTool, tool: Tool, vars: string[], report: Report) {
  const names = parameterNames(tool);
  const needsParameter = (path: FieldPath, name: string | undefined) => {
    if (name === undefined || names.includes(name)) return;
    report(path, `There is no parameter ${name}.${suggestion(name, names)}`);
  };
  needsParameter(['key_argument'], custom.key_argument);
  if (custom.kind === 'script') needsParameter(['path_argument'], custom.path_argument);
  for (const [alias, name] of Object.entries(custom.parameter_aliases ?? {})) {
    needsParameter(['parameter_aliases', alias], name);
  }
  if (custom.refine && !tool.keyArgument) report(['refine'], 'Name the key_argument to refine.');
  const { example } = custom;
  attempt(report, ['example'], () => {
    if (!example) return;
    for (const name of Object.keys(example)) needsParameter(['example', name], name);
    validArguments({ ...tool, example: undefined }, example);
  });
  const field = custom.kind === 'mcp' ? 'var_arguments' : 'vars';
  const granted =
    custom.kind === 'script' ? custom.vars : custom.kind === 'mcp' ? custom.var_arguments : [];
  for (const name of Object.values(granted ?? [])) {
    if (!vars.includes(name)) report([field], `There is no var ${name}.${suggestion(name, vars)}`);
  }
}

/** The tools that a list selects, and what is wrong with the list. */
export function checkTools(choices: ToolChoice[], builtIns: readonly Tool[], vars: string[]) {
  const problems: Problem[] = [];
  const tools: Tool[] = [];
  const names = choices.map((choice) => toolNameOf(choice).toLowerCase());
  const builtIn = (name: string) => builtIns.find((tool) => tool.name === name);
  choices.forEach((choice, index) => {
    const report: Report = (path, message) =>
      problems.push({ path: ['tools', index, ...path], message });
    const name = toolNameOf(choice);
    const at = typeof choice === 'string' ? [] : ['name'];
    if (names.indexOf(name.toLowerCase()) < index) report(at, `${name} is selected twice.`);
    const tool = typeof choice === 'string' ? builtIn(name) : buildTool(choice, builtIns);
    if (tool) tools.push(tool);
    if (typeof choice === 'string') return tool || report([], noSuchBuiltIn(name, builtIns));
    const base = choice.kind === 'fork' ? choice.base : undefined;
    if (!tool) return report(['base'], noSuchBuiltIn(base ?? name, builtIns));
    // Under a built-in's name it would inherit what the user allows that built-in.
    if (builtIn(name.toLowerCase()) && base !== name) {
      report(at, `${name} is a built-in. Pick another name.`);
    }
    for (const alias of choice.aliases ?? []) {
      if (!names.includes(alias.toLowerCase()) || alias === name) continue;
      report(['aliases'], `${alias} is the name of another selected tool.`);
    }
    checkParameters(choice, builtIns, report);
    checkRegistration(choice, tool, vars, report);
  });
  return { tools, problems };
}
