import { endChat, runTurn } from '../agent/turn';
import { lastReply, memoryLog, type Entry } from '../core/entry';
import { excerpt } from '../core/wording';
import { connectLlamaServer } from '../model/llama-model';
import { folderSession, type SessionOptions } from './session';

interface RunOptions extends SessionOptions {
  server: string;
  window: number;
  json?: boolean;
}

function activityLine(entry: Entry): string | undefined {
  switch (entry.type) {
    case 'user':
      return `> ${excerpt(entry.text, 200)}`;
    case 'briefing':
      return `  attached: ${entry.attachments.map(({ kind, path }) => path ?? kind).join(', ')}`;
    case 'decision':
      return `  ${excerpt(entry.question, 80)} ${excerpt(entry.answer, 120)}`;
    case 'result':
      return `  ${entry.tool} ${excerpt(JSON.stringify(entry.args), 240)}\n    ${excerpt(entry.content, 160)}`;
    case 'nudge':
      return `  sent back: ${excerpt(entry.text, 160)}`;
    case 'clear':
      return '  cleared old results';
    case 'compact':
      return '  compacted the chat';
    case 'end':
      return entry.reason === 'answered' ? undefined : `  ended: ${entry.reason}`;
    default:
      return undefined;
  }
}

export async function runCommand(turns: string[], options: RunOptions): Promise<void> {
  const log = memoryLog((entry) => {
    const line = activityLine(entry);
    // Text from files must not be able to drive the terminal.
    if (line) console.error(line.replace(/[^\P{Cc}\n]/gu, ' '));
  });
  const session = await folderSession(
    options,
    await connectLlamaServer(options.server, options.window),
    log,
  );
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  let reason;
  for (const turn of turns) {
    reason = await runTurn(session, turn, stop.signal, { pasteInChat: true });
    if (reason === 'stopped' || reason === 'model_failed') break;
  }
  await endChat(session);
  const reply = lastReply(log.entries);
  console.log(options.json ? JSON.stringify({ reply, reason, entries: log.entries }) : reply);
  if (reason !== 'answered') process.exitCode = 1;
}
