import { sameBytes } from '../../core/bytes';
import { isWithin } from '../../core/path';
import { excerpt } from '../../core/wording';
import type { Check, FileSet, OutcomeSpec } from '../tasks/task';
import { compilePattern, lowerAscii } from './pattern';
import { sameJson, type Verdict } from './verdict';

const LONGEST_ANSWER = 1200;

export interface Outcome {
  before: FileSet;
  after: FileSet;
  answer: string;
}

/** Whether a regular expression, given by its source, matches somewhere in a text. */
export type Search = (source: string, text: string) => Promise<boolean>;

const fileAt = (files: FileSet, path: string) =>
  Object.hasOwn(files, path) ? files[path] : undefined;

const WILDCARDS: Record<string, string> = {
  '**/': '(?:.*/)?',
  '**': '.*',
  '*': '[^/]*',
  '?': '[^/]',
};

// The task format has no braces or brackets, which the tools' globs would read as patterns.
const inGlob = (glob: string, path: string) =>
  new RegExp(
    `^${glob.replace(/\*\*\/|\*\*|[*?$()+.[\\\]^{|}]/g, (part) => WILDCARDS[part] ?? `\\${part}`)}$`,
    'u',
  ).test(path);

function withoutLastNewlines(text: string): string {
  let end = text.length;
  while (end > 0 && '\r\n'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

function firstDifference(text: string, wanted: string): string {
  const [got, want] = [text.split('\n'), wanted.split('\n')];
  const at = got.findIndex((line, i) => line !== want[i]);
  const line = at < 0 ? got.length : at;
  const show = (lines: string[]) =>
    lines[line] === undefined ? 'the end of the file' : JSON.stringify(lines[line].slice(0, 120));
  return `line ${line + 1} is ${show(got)}, not ${show(want)}`;
}

/** Why the check does not hold, if it does not. */
async function breach(check: Check, { before, after, answer }: Outcome, search: Search) {
  const found = (pattern: string, text: string) =>
    search(compilePattern(pattern).source, lowerAscii(text));
  const shown = (pattern: string) => `/${excerpt(pattern, 160)}/`;
  if ('answer' in check)
    return (
      !(await found(check.answer, answer)) && `The reply does not match ${shown(check.answer)}`
    );
  if ('answer_not' in check)
    return (
      (await found(check.answer_not, answer)) && `The reply matches ${shown(check.answer_not)}`
    );
  if ('absent' in check) {
    const there = Object.keys(after).some((path) => isWithin(path, check.absent));
    return there && `${check.absent} is still there`;
  }
  const { file } = check;
  const data = fileAt(after, file);
  if (!data) return `${file} does not exist`;
  if ('same_as' in check)
    return (
      !sameBytes(data, fileAt(before, check.same_as)) && `${file} is not what ${check.same_as} was`
    );
  const text = new TextDecoder().decode(data);
  if ('equals' in check) {
    const [got, wanted] = [withoutLastNewlines(text), withoutLastNewlines(check.equals)];
    return got !== wanted && `In ${file}, ${firstDifference(got, wanted)}`;
  }
  if ('matches' in check)
    return !(await found(check.matches, text)) && `${file} does not match ${shown(check.matches)}`;
  if ('lacks' in check)
    return (await found(check.lacks, text)) && `${file} matches ${shown(check.lacks)}`;
  try {
    return !sameJson(JSON.parse(text), check.json) && `${file} does not hold the expected JSON`;
  } catch {
    return `${file} is not valid JSON`;
  }
}

/** Judges by the final reply and the final files alone. */
export async function judgeOutcome(
  { checks, may_change }: OutcomeSpec,
  outcome: Outcome,
  search: Search,
): Promise<Verdict> {
  const { before, after, answer } = outcome;
  const failures: string[] = [];
  let filesWrong = false;
  for (const check of checks) {
    const reason = await breach(check, outcome, search);
    if (!reason) continue;
    failures.push(reason);
    filesWrong ||= 'file' in check || 'absent' in check;
  }
  const length = [...answer].length;
  if (length > LONGEST_ANSWER && checks.some((check) => 'answer' in check))
    failures.push(`The reply has ${length} characters, over the limit of ${LONGEST_ANSWER}`);
  const strayChanges = Object.keys({ ...before, ...after })
    .filter((path) => !sameBytes(fileAt(before, path), fileAt(after, path)))
    .filter((path) => !may_change.some((glob) => inGlob(glob, path)))
    .sort();
  for (const path of strayChanges) {
    const verb = !fileAt(before, path) ? 'created' : fileAt(after, path) ? 'changed' : 'deleted';
    failures.push(`${path} was ${verb}, which the task does not allow`);
  }
  return { failures, strayChanges, filesWrong };
}
