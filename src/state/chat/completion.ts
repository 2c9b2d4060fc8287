import { nameOf } from '../../core/path';
import { fold } from '../../formats/nearest';

/** The word under the caret that can be completed. */
export interface Unfinished {
  kind: 'file' | 'command' | 'tool' | 'agent' | 'unload';
  query: string;
  start: number;
}

export function unfinishedAt(text: string, caret: number): Unfinished | undefined {
  const before = text.slice(Math.max(0, caret - 300), caret);
  const at = (kind: Unfinished['kind'], query: string, mark = 0) => ({
    kind,
    query,
    start: caret - query.length - mark,
  });
  const [, file] = /(?:^|[\s("'])@([^\s@]*)$/.exec(before) ?? [];
  if (file !== undefined) return at('file', file, 1);
  if (before.length < caret) return undefined;
  const [, command] = /^\/([\w-]*)$/.exec(before) ?? [];
  if (command !== undefined) return at('command', command, 1);
  const [, kind, name = ''] = /^\/(tool|agent|unload) +(\S*)$/.exec(before) ?? [];
  return kind ? at(kind as Unfinished['kind'], name) : undefined;
}

/** A search over items by name. Names that start with the query come before those that hold it. */
export function matcher<Item>(items: readonly Item[], name: (item: Item) => string) {
  const folded = items.map((item) => ({ item, text: fold(name(item)) }));
  return (query: string, limit: number): Item[] => {
    const wanted = fold(query).trim();
    const words = wanted.split(/\s+/);
    const ranks: [Item[], Item[], Item[]] = [[], [], []];
    for (const { item, text } of folded) {
      if (!words.every((word) => text.includes(word))) continue;
      const starts = text.startsWith(wanted) || nameOf(text).startsWith(wanted);
      ranks[text === wanted ? 0 : starts ? 1 : 2].push(item);
    }
    return ranks.flatMap((rank) => rank.slice(0, limit)).slice(0, limit);
  };
}

/** The `@` is dropped, since a model would copy it into the path. */
export const mention = (path: string): string => (/\s/.test(path) ? `"${path}" ` : `${path} `);
