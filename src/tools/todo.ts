import { z } from 'zod';
import { todoLine, todosOf, type TodoItem } from '../core/todo';
import { defineTool } from '../core/tool';
import { fold } from '../formats/nearest';
import { aliasesOf } from './files/aliases';

/** The whole list must fit one result, and every ledger. */
const MOST_ITEMS = 15;
const LONGEST_ITEM = 120;

function added(items: TodoItem[], text: string): TodoItem[] {
  const lines = text
    .split(/[|\n]/)
    .map((line) => line.replace(/^\s*(?:(?:[-*]|\d+[.)])\s+)?(?:\[ ?\]\s*)?/, '').trim());
  const isOpen = (line: string) => items.some((item) => item.text === line && !item.done);
  const fresh = [...new Set(lines)].filter((line) => line && !isOpen(line));
  if (fresh.some(({ length }) => length > LONGEST_ITEM)) {
    throw new Error(`Keep each item under ${LONGEST_ITEM} characters, and put | between items.`);
  }
  const crowded = items.length + fresh.length > MOST_ITEMS;
  const kept = crowded ? items.filter(({ done }) => !done) : items;
  if (kept.length + fresh.length > MOST_ITEMS) {
    throw new Error(`The list holds ${MOST_ITEMS} open items. Group small ones together.`);
  }
  return [...kept, ...fresh.map((line) => ({ text: line, done: false }))];
}

/** An item by its number, its text, or a part of its text that no other item has. */
function find(items: TodoItem[], wanted: string): TodoItem {
  const name = fold(wanted.trim());
  const partly = items.filter(({ text }) => fold(text).includes(name));
  const item = /^\d+\.?$/.test(name)
    ? items[parseInt(name) - 1]
    : (items.findLast(({ text }) => fold(text) === name) ?? (partly.length === 1 && partly[0]));
  if (item) return item;
  const fix =
    items.length > 0 ? `Give its number, from 1 to ${items.length}.` : 'The list is empty.';
  throw new Error(`"${wanted.trim()}" does not name one item. ${fix}`);
}

export const todo = defineTool({
  name: 'todo',
  aliases: ['todos', 'todo_write', 'update_todo', 'plan'],
  parameterAliases: aliasesOf('item', 'text task items id number content'),
  description: 'Keep a checklist.',
  example: { action: 'add', item: 'Read the notes|Write the report' },
  parameters: z.object({
    action: z.enum(['add', 'done', 'remove', 'list']),
    item: z.string().optional(),
  }),
  effect: { kind: 'read' },
  keyArgument: 'item',
  verb: 'To do',
  keep: true,
  run({ action, item = '' }, { session }) {
    let items = todosOf(session.log.entries).map((item) => ({ ...item }));
    if (action !== 'list' && !item.trim()) throw new Error(`${action} needs item.`);
    if (action === 'add') items = added(items, item);
    else if (action !== 'list') {
      const names = item.split(/^[\d,\s]+$/.test(item) ? ',' : '|').filter((name) => name.trim());
      const named = names.map((name) => find(items, name));
      if (action === 'remove') items = items.filter((item) => !named.includes(item));
      else for (const item of named) item.done = true;
    }
    const content = items.map(todoLine).join('\n') || '(the list is empty)';
    return { content, details: { kind: 'todo', items } };
  },
});
