import type { FileSet, Suite, Task } from './task';

export const specText = ({ spec }: Task): string => `${JSON.stringify(spec, null, 2)}\n`;

/** The folder that `readSuite` reads back as the same suite. */
export function suiteFiles({ tasks }: Suite): FileSet {
  const encode = (text: string) => new TextEncoder().encode(text);
  const others = tasks
    .filter(({ format }) => format !== 'outcome')
    .map(({ name, spec }) => `${JSON.stringify({ ...spec, id: name })}\n`);
  return Object.fromEntries([
    ...tasks
      .filter(({ format }) => format === 'outcome')
      .flatMap((task) => [
        [`${task.name}/task.json`, encode(specText(task))] as const,
        ...Object.entries(task.files).map(
          ([path, data]) => [`${task.name}/files/${path}`, data] as const,
        ),
      ]),
    ...(others.length > 0 ? [['cases.jsonl', encode(others.join(''))] as const] : []),
  ]);
}
