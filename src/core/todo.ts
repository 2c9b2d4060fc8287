import type { Entry } from './entry';

export interface TodoItem {
  text: string;
  done: boolean;
}

/** The list is whatever the last call of the todo tool left, so it follows edits and branches of a chat. */
export function todosOf(entries: readonly Entry[]): TodoItem[] {
  const last = entries.findLast(isTodoResult);
  return last?.type === 'result' ? (last.details?.items as TodoItem[]) : [];
}

export const isTodoResult = (entry: Entry): boolean =>
  entry.type === 'result' && entry.details?.kind === 'todo';

export const todoLine = ({ text, done }: TodoItem, index: number): string =>
  `${index + 1}. [${done ? 'x' : ' '}] ${text}`;
