import { budgetFor } from '../../context/budget';
import { overrun, page, type Allowance } from '../../context/paging';
import { savedPath } from '../../context/saved';
import type { Session } from '../../core/session';
import { baseName, type Tool } from '../../core/tool';

const MARKER = /\[More: (\w+) ([^\n]*)\]$/;
const ARGUMENT = /(\w+)=("(?:[^"\\]|\\.)*"|\S*)/g;

const byteLength = (text: string) => new TextEncoder().encode(text).length;

export function allowanceFor({ model, agent }: Session, tool?: Tool): Allowance {
  const { resultBytes, resultTokens } = budgetFor(model.window, agent.definition);
  return {
    bytes: tool?.uncapped ? resultTokens * 16 : resultBytes,
    tokens: resultTokens,
    // A call that took effect must get its result even if the model has just failed.
    count: (text) => model.count(text).catch(() => byteLength(text)),
  };
}

/** The allowance with room set aside for a note, and for a marker that grows under a fork's names. */
export function withRoomFor(note: string, { agent }: Session, allowance: Allowance): Allowance {
  const fork = agent.tools.find(({ base }) => base === 'read_file');
  const names = fork ? fork.name + Object.values(fork.renames ?? {}).join('') : '';
  const room = byteLength(note + names);
  const less = (most: number) => Math.max(most - room, Math.floor(most / 2));
  return { ...allowance, bytes: less(allowance.bytes), tokens: less(allowance.tokens) };
}

/** The call that continues a result, in the names that this agent knows. */
function reworded(content: string, tools: readonly Tool[]): string {
  const lastLine = content.lastIndexOf('\n') + 1;
  const marker = content.slice(lastLine).replace(MARKER, (whole, name: string, rest: string) => {
    const tool = tools.find((t) => t.name === name) ?? tools.find((t) => baseName(t) === name);
    if (!tool) return name === 'read_file' ? '[The rest was cut.]' : whole;
    const renames = new Map(Object.entries(tool.renames ?? {}));
    const rename = (_: string, key: string, value: string) => `${renames.get(key) ?? key}=${value}`;
    return `[More: ${tool.name} ${rest.replace(ARGUMENT, rename)}]`;
  });
  return content.slice(0, lastLine) + marker;
}

/** What the model sees of the result that is about to be logged, and the whole of it if that is more. */
export async function fitResult(session: Session, tool: Tool | undefined, text: string) {
  const allowance = allowanceFor(session, tool);
  const fits = async (content: string) => (await overrun(content, allowance)) <= 1;
  let fitted: { content: string; full?: string } = { content: text };
  if (!(await fits(text))) {
    const path = savedPath(session.log.entries.length);
    const first = await page({ path, text }, withRoomFor('', session, allowance));
    // Without the header, an error still starts with "Error:".
    fitted = { content: first.replace(/^.*\n/, ''), full: text };
  }
  const { tools, standby = [] } = session.agent;
  const content = reworded(fitted.content, [...tools, ...standby]);
  return content !== fitted.content && (await fits(content)) ? { ...fitted, content } : fitted;
}
