import { z } from 'zod';
import { messageOf } from '../../core/failure';
import type { Call } from '../../core/model';

export function parseArguments(json: string): Call['args'] {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch (error) {
    const cause = error instanceof SyntaxError ? ` (${messageOf(error)})` : '';
    throw new Error(`The arguments must be a JSON object, such as {"path": "notes.md"}${cause}.`, {
      cause: error,
    });
  }
}

/** The call in `/tool NAME {json}`. */
export function parseToolCommand(text: string): Call {
  const [, name, json] = /^\/tool\s+([^\s{]+)\s*([^]*)$/.exec(text) ?? [];
  if (!name) throw new Error('Name a tool, as in /tool read_file {"path": "notes.md"}.');
  return { name, args: parseArguments(json || '{}') };
}
