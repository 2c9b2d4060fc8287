import { createContext } from 'svelte';
import type { FieldPath, Problem } from '../../design/problems';

interface Form {
  readonly problems: Problem[];
}

export const [useForm, provideForm] = createContext<Form>();

export const problemsUnder = ({ problems }: Form, at: FieldPath): Problem[] =>
  problems.filter(({ path }) => at.every((key, depth) => path[depth] === key));

/** How a field's text stands for its value. Text that cannot be read is passed on, to be reported. */
export interface Notation {
  show(value: never): string;
  read(text: string): unknown;
}

const words = (text: string) =>
  text
    .split(',')
    .map((word) => word.trim())
    .filter(Boolean);

export const notations = {
  text: { show: (value: string) => value, read: (text) => text },
  number: {
    show: (value: number) => String(value),
    read: (text) => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : text),
  },
  list: { show: (value: string[]) => value.join(', '), read: words },
  pairs: {
    show: (value: object) =>
      Object.entries(value)
        .map((pair) => pair.join('='))
        .join(', '),
    read: (text) =>
      Object.fromEntries(
        words(text).map((pair) => [...pair.split(/\s*=\s*/), ''].slice(0, 2)),
      ) as unknown,
  },
  json: {
    show: (value: unknown) => JSON.stringify(value),
    read(text) {
      try {
        return JSON.parse(text) as unknown;
      } catch {
        return text;
      }
    },
  },
} satisfies Record<string, Notation>;
