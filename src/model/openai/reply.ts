import { z } from 'zod';
import { noUsage, type Call, type ModelRequest, type Reply } from '../../core/model';
import { beforeStop, finishedCalls } from '../cut-off';

/** What a server has streamed so far. */
export interface Streamed {
  content: string;
  call?: { name: string; json: string };
  finish: Reply['finish'];
}

function readCall({ name, json }: NonNullable<Streamed['call']>): Call {
  try {
    return { name, args: z.record(z.string(), z.unknown()).parse(JSON.parse(json || '{}')) };
  } catch {
    return { name, args: {}, fault: 'The arguments were not a JSON object.' };
  }
}

/** The text for the user. Some servers leave a thinking model's thoughts at its start. */
export function visibleText(content: string, { shape, lead = '' }: ModelRequest): string {
  const text = content.replace(/^\s*<think>.*?(<\/think>|$)/s, '').trim();
  if (shape.kind === 'step') return text;
  const rest = lead.trim() && text.startsWith(lead.trim()) ? text.slice(lead.trim().length) : text;
  return shape.kind === 'text' ? beforeStop(rest.trimStart(), shape.stop) : rest;
}

/** The option that comes first in the text, and the longest of those that start there. */
function namedOption(text: string, options: string[]): string {
  const [first] = options
    .map((option) => ({ option, at: text.toLowerCase().indexOf(option.trim().toLowerCase()) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at || b.option.length - a.option.length);
  if (!first) throw new Error('The model answered a side question with none of its options.');
  return first.option;
}

export function toReply({ content, call, finish }: Streamed, request: ModelRequest): Reply {
  const { shape } = request;
  const text = visibleText(content, request);
  if (shape.kind === 'choice' && finish !== 'aborted')
    return { text: namedOption(text, shape.options), calls: [], finish: 'stop', usage: noUsage };
  const calls = shape.kind === 'step' ? finishedCalls(call && readCall(call), finish) : [];
  return { text, calls, finish, usage: noUsage };
}
