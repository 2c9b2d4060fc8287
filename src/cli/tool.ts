import { z } from 'zod';
import { findTool } from '../agent/arguments';
import { dispatch } from '../agent/dispatch';
import { memoryLog } from '../core/entry';
import { messageOf } from '../core/failure';
import type { Model } from '../core/model';
import { builtInTools } from '../tools/built-in';
import { folderSession, type SessionOptions } from './session';

/** Errs on the high side: every digit, symbol and non-ASCII letter is a token, as are four letters. */
const cautiousCount = (text: string) => text.match(/ ?[A-Za-z]{1,4}|[^]/gu)?.length ?? 0;

function noModel(window: number): Model {
  const refuse = () => Promise.reject(new Error('This needs a model. Use `thimble run`.'));
  return {
    id: 'none',
    window,
    family: 'none',
    steerable: false,
    count: (text) => Promise.resolve(cautiousCount(text)),
    measure: refuse,
    render: refuse,
    respond: refuse,
    warm: () => undefined,
  };
}

function parseArguments(json: string) {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch (error) {
    const cause = error instanceof SyntaxError ? ` (${messageOf(error)})` : '';
    throw new Error(`The arguments must be a JSON object, such as {"path": "notes.md"}${cause}.`, {
      cause: error,
    });
  }
}

export async function toolCommand(
  name: string,
  json: string,
  options: SessionOptions & { window: number },
) {
  const args = parseArguments(json);
  const session = await folderSession(options, noModel(options.window), memoryLog());
  const { agent } = session;
  const others = builtInTools.filter((tool) => !findTool(agent.tools, tool.name));
  session.agent = { ...agent, tools: [...agent.tools, ...others] };
  const { content, status } = await dispatch(session, { name, args }, new AbortController().signal);
  process.stdout.write(content.endsWith('\n') ? content : `${content}\n`);
  if (status !== 'ok' && status !== 'note') process.exitCode = 1;
}
