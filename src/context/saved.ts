import type { Agent } from '../core/agent';
import type { Entry } from '../core/entry';
import type { Skill } from '../core/skill';
import { baseName } from '../core/tool';
import { excerpt } from '../core/wording';
import { findSkill, partOf } from '../skills/sections';
import { turnsOf } from './turns';

export const savedPath = (entry: number): string => `chat://${entry}`;
export const WHOLE_CHAT = 'chat://all';
export const skillPath = (name: string, part?: string): string =>
  part ? `skill://${name}/${part}` : `skill://${name}`;

/** The agent's name for a built-in tool, if it has that tool or a fork of it. */
export const toolName = ({ tools }: Pick<Agent, 'tools'>, builtIn: string): string | undefined =>
  tools.find((tool) => baseName(tool) === builtIn)?.name;

function textOf(entry: Entry | undefined): string | undefined {
  if (entry?.type === 'result') return entry.full ?? entry.content;
  if (entry?.type === 'briefing') return entry.attachments.map(({ text }) => text).join('\n\n');
  if (entry?.type === 'assistant' && entry.calls.length > 0) {
    return `${entry.text}\n${JSON.stringify(entry.calls)}`.trimStart();
  }
  return entry && 'text' in entry ? entry.text : undefined;
}

/** The chat as plain text, with the start of each result and the path of the whole. */
export function transcript(
  entries: readonly Entry[],
  { from = 0, resultLength = 80 } = {},
): string {
  return turnsOf(entries)
    .filter((_, i, turns) => (turns[i + 1]?.start ?? Infinity) > from)
    .flatMap(({ request, results, reply }) => [
      `User: ${request}`,
      ...results.map(
        ({ index, result: { tool, args, content } }) =>
          `${tool} ${excerpt(JSON.stringify(args), 80)} (${savedPath(index)}): ${excerpt(content, resultLength)}`,
      ),
      ...(reply ? [`Assistant: ${reply.text}`] : []),
    ])
    .join('\n');
}

/** The whole text behind a `chat://` or `skill://` path, or undefined for any other path. */
export function savedText(
  entries: readonly Entry[],
  path: string,
  skills: readonly Skill[] = [],
): string | undefined {
  const [, name, part] = /^skill:\/+([^/#]+)[/#]?(.*)$/.exec(path) ?? [];
  if (name) {
    const skill = findSkill(skills, name);
    return part && part !== 'SKILL.md' ? partOf(skill, part).text : skill.body;
  }
  const index = /^chat:\/*(\d+|all)$/.exec(path)?.[1];
  if (index === undefined) return undefined;
  if (index === 'all') return transcript(entries);
  const text = textOf(entries[Number(index)]);
  if (text === undefined) throw new Error(`Nothing is saved at ${path}. Copy the path exactly.`);
  return text;
}
