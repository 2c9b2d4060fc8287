import { fieldName, Invalid, type FieldPath, type Problem } from './problems';

const LONGEST = 2_000_000;
const DEEPEST = 40;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

/**
 * JSON, with the line of each field. `JSON.parse` alone gives no line for most faults, and lets a
 * second "rules" silently replace the first. Throws `Invalid`.
 */
export function readJson(source: string) {
  const text = source.replace(/^\ufeff/, '');
  const lines = new Map<string, number>();
  let [at, line] = [0, 1];
  const fail = (message: string, path: FieldPath = []): never => {
    throw new Invalid([{ path, message, line }]);
  };

  function next(): string {
    for (; /[ \t\r\n]/.test(text.charAt(at)); at++) if (text[at] === '\n') line++;
    return text.charAt(at);
  }

  function string(): string {
    const start = at++;
    while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
    try {
      return JSON.parse(text.slice(start, ++at)) as string;
    } catch {
      return fail('This text must close on its line, with \\n for a new line and \\\\ for \\.');
    }
  }

  function members(path: FieldPath, close: string) {
    const keys = new Set<PropertyKey>();
    at++;
    while (next() !== close) {
      if (keys.size > 0) {
        if (next() !== ',') fail(`Expected a comma or ${close} before this.`);
        at++;
      }
      let key: PropertyKey = keys.size;
      if (close === '}') {
        if (next() !== '"')
          fail('Expected a name in double quotes, and no comma after the last field.');
        key = string();
        if (keys.has(key)) fail('This field is given twice.', [...path, key]);
        if (next() !== ':') fail('Expected a colon after the name.');
        at++;
      }
      keys.add(key);
      value([...path, key]);
    }
    at++;
  }

  function value(path: FieldPath): void {
    if (path.length > DEEPEST) fail('This is nested too deeply.');
    const first = next();
    lines.set(fieldName(path), line);
    if (first === '{' || first === '[') return members(path, first === '{' ? '}' : ']');
    if (first === '"') return void string();
    SCALAR.lastIndex = at;
    if (!SCALAR.test(text)) fail('Expected a value: text in double quotes, a number, [ ] or { }.');
    at = SCALAR.lastIndex;
  }

  if (text.length > LONGEST) fail('A definition may be at most 2 MB.');
  value([]);
  if (next() !== '') fail('Nothing may follow the last bracket.');

  const lineOf = (path: FieldPath): number =>
    lines.get(fieldName(path)) ?? lineOf(path.slice(0, -1));
  return {
    value: JSON.parse(text) as unknown,
    locate: (problems: Problem[]) =>
      problems.map((problem) => ({ ...problem, line: lineOf(problem.path) })),
  };
}

/** What `read` makes of the JSON, with a line added to each problem that it throws. */
export async function fromJson<Value>(
  text: string,
  read: (value: unknown) => Value | Promise<Value>,
): Promise<Value> {
  const { value, locate } = readJson(text);
  try {
    return await read(value);
  } catch (error) {
    throw error instanceof Invalid ? new Invalid(locate(error.problems)) : error;
  }
}
