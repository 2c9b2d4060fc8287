import { pinnedSkills } from '../context/skill-text';
import { messageOf } from '../core/failure';
import type { Session } from '../core/session';
import { ownArguments } from '../core/tool';
import { similarity } from '../formats/nearest';
import { builtInCommands, commandsFor, toolFor } from './commands';
import type { Ending } from './loop';
import { compactNow } from './make-room';
import { loadSkill, pinnedParts, unloadSkill } from './skill-loading';
import { answerWith, replyWith } from './standby';

const COMMAND = /^\s*\/([\p{L}\p{M}\p{N}-]+)(?:#(\S+))?(?:\s+|$)/u;

const tell = (notice: string): Ending => ({ reason: 'answered', notice });

/** The path or pattern that starts the text, and the rest. Spaces need no quotes in a path that exists. */
async function splitTarget({ workspace }: Session, text: string): Promise<[string, string]> {
  const plain = text.replace(/^@/, '').normalize('NFC');
  const quoted = /^["“]([^"”]+)["”]/.exec(plain);
  if (quoted?.[1]) return [quoted[1], plain.slice(quoted[0].length).trim()];
  const known = (await workspace.files.list()).reduce(
    (most, { path }) =>
      plain.startsWith(path) && /^[\s/]?$/.test(plain.charAt(path.length))
        ? Math.max(most, path.length)
        : most,
    0,
  );
  const end = known + plain.slice(known).search(/\s|$/);
  return [plain.slice(0, end), plain.slice(end).trim()];
}

async function jobArguments(session: Session, name: string, text: string) {
  const [target, rest] = await splitTarget(session, text);
  if (name === 'summarize') return { path: target, ...(rest && { focus: rest }) };
  const saving = /\s>\s*([^>\n]+\.csv)$/i.exec(rest);
  const task = rest.slice(0, saving?.index).trim();
  return task ? { pattern: target, task, ...(saving && { save_to: saving[1] }) } : undefined;
}

async function unload({ log }: Session, name: string): Promise<Ending> {
  const parts = pinnedParts(log, name.replace(/^\//, '').toLowerCase());
  for (const part of parts) await unloadSkill(log, part);
  if (parts.length > 0) return tell(`Unloaded ${parts.join(', ')}.`);
  const loaded = pinnedSkills(log.entries).join(', ');
  return tell(loaded ? `Name one of the loaded skills: ${loaded}.` : 'No skill is loaded.');
}

/**
 * Carries out the `/` command that a message starts with. It gives an ending if that is the whole
 * turn, `loaded` if a request follows a skill's name, and undefined for an ordinary message.
 */
export async function runCommand(
  session: Session,
  message: string,
  signal: AbortSignal,
): Promise<Ending | 'loaded' | undefined> {
  const [typed, word, section] = COMMAND.exec(message) ?? [];
  if (!typed || !word) return undefined;
  const name = word.toLowerCase().normalize('NFC');
  const rest = message.slice(typed.length).trim();
  const { agent } = session;

  const command = builtInCommands.find((command) => command.name === name);
  if (command) {
    const usage = tell(`${command.description} Type: ${command.usage}`);
    if (name === 'compact') return tell(await compactNow(session, rest, signal));
    if (name === 'unload') return unload(session, rest);
    if (!rest) return usage;
    if (name === 'remember') {
      // The ledger finds the command in the log. A reply keeps the message in the prompt until then.
      await replyWith(session, 'Noted.');
      return { reason: 'answered' };
    }
    const tool = toolFor(agent, command.tool);
    if (!tool) return tell(`/${name} needs the tool ${command.tool}, which this agent lacks.`);
    const args = await jobArguments(session, name, rest);
    if (!args) return usage;
    return answerWith(session, { name: tool.name, args: ownArguments(tool, args) }, signal);
  }

  const skill = agent.skills.find((skill) => skill.name === name);
  if (skill) {
    try {
      const outcome = await loadSkill(session, skill, 'user', { request: rest, section });
      return rest ? 'loaded' : tell(outcome);
    } catch (error) {
      return tell(messageOf(error));
    }
  }

  // Anything else may be a path, such as "/notes has my drafts".
  if (await session.workspace.files.stat(word)) return undefined;
  const near = commandsFor(agent).find((command) => similarity(name, command.name) >= 0.75);
  if (near) return tell(`There is no /${word}. Did you mean /${near.name}?`);
  return rest
    ? undefined
    : tell(`This agent has no command or skill /${word}. Type / to see its own.`);
}
