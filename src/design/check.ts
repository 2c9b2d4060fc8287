import { findTool } from '../agent/calls/arguments';
import { exitParameters } from '../agent/control/exit-tool';
import { namesTool } from '../agent/control/rules';
import { agentSchema, type AgentDefinition } from '../core/agent';
import { messageOf } from '../core/failure';
import { cleanPath } from '../core/path';
import { policySchema, type Policy } from '../core/policy';
import type { Rule } from '../core/rule';
import type { Sandbox } from '../core/sandbox';
import type { Tool } from '../core/tool';
import { attempt, checkTools, noSuchBuiltIn, parameterNames } from './check-tools';
import { Invalid, parsed, suggestion, type FieldPath, type Problem } from './problems';

export interface Checkers {
  builtIns: readonly Tool[];
  sandbox: Pick<Sandbox, 'check'>;
}

type Found = [path: FieldPath, text: string | undefined];

const isPattern = (name: string) => /[*?]/.test(name);

/** A rule that names nothing would pass every call without a word, so it is an error. */
function ruleProblems(rules: Rule[], tools: readonly Tool[], complete: boolean): Problem[] {
  return rules.flatMap((rule, index): Problem[] => {
    if (isPattern(rule.tool)) return [];
    const named = tools.filter((tool) => namesTool(rule.tool, tool));
    if (named.length === 0) {
      const message = noSuchBuiltIn(rule.tool, tools);
      const wrong = complete || findTool(tools, rule.tool);
      return wrong ? [{ path: ['rules', index, 'tool'], message }] : [];
    }
    const known = named.flatMap(parameterNames);
    return rule.when.flatMap(({ arg }, at) => {
      const old = named.some(({ renames = {} }) => Object.hasOwn(renames, arg));
      if (arg === 'path' || old || known.includes(arg)) return [];
      const message = `${rule.tool} has no parameter ${arg}. It has ${known.join(', ') || 'none'}.`;
      return [{ path: ['rules', index, 'when', at, 'arg'], message }];
    });
  });
}

const patternsIn = (rules: Rule[]): Found[] =>
  rules.flatMap(({ when }, index) =>
    when.map((test, at): Found => [
      ['rules', index, 'when', at, 'value'],
      test.op === 'regex' ? test.value : undefined,
    ]),
  );

async function faultsIn(found: Found[], check: (text: string) => Promise<string | undefined>) {
  const problems: Problem[] = [];
  for (const [path, text] of found) {
    const message = text && (await check(text).catch(messageOf));
    if (message) problems.push({ path, message });
  }
  return problems;
}

const checkPattern = async (pattern: string) =>
  void (await import('../formats/regex')).compileRegex(pattern);

const fieldsOf = (list: string, items: unknown[], field: string): Found[] =>
  items.map((item, index) => [
    [list, index, field],
    (item as Record<string, string | undefined>)[field],
  ]);

function referenceProblems(definition: AgentDefinition, tools: Tool[], builtIns: readonly Tool[]) {
  const { vars, hooks, limits, standby_tools: standby } = definition;
  const problems: Problem[] = [];
  const report = (path: FieldPath, message: string) => problems.push({ path, message });
  const names = vars.map(({ name }) => name);
  if (definition.system_prompt && definition.system_prompt_file) {
    report(['system_prompt_file'], 'Give system_prompt or system_prompt_file, not both.');
  }
  standby.forEach((name, index) => {
    if (builtIns.some((tool) => tool.name === name)) return;
    report(['standby_tools', index], noSuchBuiltIn(name, builtIns));
  });
  vars.forEach((entry, index) => {
    const at = (field: string) => ['vars', index, field];
    if (names.indexOf(entry.name) < index) report(at('name'), `${entry.name} is defined twice.`);
    if (entry.kind === 'file') attempt(report, at('path'), () => cleanPath(entry.path));
  });
  const all = [...tools, ...builtIns];
  hooks.forEach(({ tool: watched, vars: granted }, index) => {
    if (watched && !isPattern(watched) && !all.some((tool) => namesTool(watched, tool))) {
      report(['hooks', index, 'tool'], noSuchBuiltIn(watched, all));
    }
    for (const name of granted.filter((name) => !names.includes(name))) {
      report(['hooks', index, 'vars'], `There is no var ${name}.${suggestion(name, names)}`);
    }
  });
  if (limits.exit_tool !== undefined) {
    const callable = [...tools, ...builtIns.filter(({ name }) => standby.includes(name))];
    const exit = callable.find(({ name }) => name === limits.exit_tool);
    const isText = (name: string) => {
      const parameter = exit?.schema.properties?.[name];
      return parameter?.type === 'string' && !parameter.enum;
    };
    if (!exit) report(['limits', 'exit_tool'], `${limits.exit_tool} is not a selected tool.`);
    else if (!exitParameters(exit).every(isText)) {
      report(['limits', 'exit_tool'], 'An exit tool may require only free text.');
    }
  }
  return problems;
}

/** The definition, if its shape, names, patterns and scripts are sound. Runs nothing. Throws `Invalid`. */
export async function checkDefinition(value: unknown, { builtIns, sandbox }: Checkers) {
  const definition = parsed(agentSchema, value);
  const { rules, hooks, vars, tools: choices } = definition;
  const varNames = vars.map(({ name }) => name);
  const { tools, problems: toolProblems } = checkTools(choices, builtIns, varNames);
  const patterns = [...patternsIn(rules), ...fieldsOf('tools', choices, 'note_pattern')];
  const scripts = [
    ...fieldsOf('tools', choices, 'script'),
    ...fieldsOf('tools', choices, 'permission_script'),
    ...fieldsOf('hooks', hooks, 'script'),
    ...fieldsOf('vars', vars, 'script'),
  ];
  const problems = [
    ...toolProblems,
    ...ruleProblems(rules, [...tools, ...builtIns], true),
    ...referenceProblems(definition, tools, builtIns),
    ...(await faultsIn(patterns, checkPattern)),
    ...(await faultsIn(scripts, (source) => sandbox.check(source))),
  ];
  if (problems.length > 0) throw new Invalid(problems);
  return definition;
}

/** The same for the user's own rules and connections, which may name tools of any agent. */
export async function checkPolicy(value: unknown, builtIns: readonly Tool[]): Promise<Policy> {
  const policy = parsed(policySchema, value);
  const names = policy.mcp_servers.map(({ name }) => name);
  const twice = names.findIndex((name, index) => names.indexOf(name) < index);
  const problems = [
    ...ruleProblems(policy.rules, builtIns, false),
    ...(await faultsIn(patternsIn(policy.rules), checkPattern)),
  ];
  if (twice >= 0) {
    problems.push({ path: ['mcp_servers', twice, 'name'], message: 'This name is taken.' });
  }
  if (problems.length > 0) throw new Invalid(problems);
  return policy;
}
