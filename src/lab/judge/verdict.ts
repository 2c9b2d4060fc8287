export interface Verdict {
  /** Every reason why the task is not solved. None means that it is. */
  failures: string[];
  /** Files that changed although the task does not allow it. */
  strayChanges?: string[];
  /** Whether the calls were the expected ones, for a task that names them. */
  expectedCalls?: boolean;
  /** What the judge itself knows of the cause. */
  fault?: { cause: 'wrong_tool' | 'bad_argument' | 'no_call' | 'repeat'; tool?: string };
  /** Whether a check on a file failed. */
  filesWrong?: boolean;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

export function sameJson(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return a === b;
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && sameJson(a[key], b[key]))
  );
}
