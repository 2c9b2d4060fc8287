import { parseArguments } from '../agent/calls/by-hand';
import { noModel } from '../agent/no-model';
import { endChat, runToolByHand } from '../agent/turn';
import { entriesOf, lastReply, memoryLog, succeeded } from '../core/entry';
import { folderSession, type SessionOptions } from './session';

export async function toolCommand(
  name: string,
  json: string,
  options: SessionOptions & { window: number },
) {
  const args = parseArguments(json);
  const model = noModel(options.window, 'Use `thimble run`.');
  const log = memoryLog();
  // To type a web call is to turn the tool on. The host still takes --yes.
  const session = await folderSession({ ...options, web: true }, model, log);
  await runToolByHand(session, name, args, new AbortController().signal);
  await endChat(session);
  const [result] = entriesOf(log.entries, 'result');
  if (!result) throw new Error(lastReply(log.entries));
  const { content, status } = result;
  process.stdout.write(content.endsWith('\n') ? content : `${content}\n`);
  if (!succeeded(status)) process.exitCode = 1;
}
