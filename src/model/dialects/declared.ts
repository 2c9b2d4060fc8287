import { z } from 'zod';
import { mark, marked, type Piece } from '../pieces';
import type { Dialect } from './dialect';
import { jsonCall } from './json-call';
import { headsFramedBy } from './qwen';
import { callMarks, taggedCalls } from './tagged-calls';

const templateSchema = z.object({
  name: z.string().nullish(),
  system_template: z.string(),
  system_prefix_token_ids: z.array(z.number()).nullish(),
  add_role_after_system_message: z.boolean().default(true),
  roles: z.object({ user: z.string(), assistant: z.string() }),
  role_content_sep: z.string().default(': '),
  role_empty_sep: z.string().default(': '),
  seps: z.tuple([z.string()], z.string()),
  stop_token_ids: z.array(z.number()).min(1),
});

/**
 * For a family with no dialect of its own: turns framed as its MLC configuration declares, and calls
 * as Qwen writes them. The grammar keeps those well formed, though the model never learned them.
 */
export function declaredDialect(
  conversation: unknown,
  controls: ReadonlyMap<string, number>,
): Dialect | undefined {
  const template = templateSchema.safeParse(conversation).data;
  if (!template) return undefined;
  const { roles, seps, role_content_sep } = template;
  const named = (ids: number[]) =>
    ids.flatMap((id) => [...controls].find(([, token]) => token === id)?.[0] ?? []);
  const stops = named(template.stop_token_ids);
  if (!stops.length) return undefined;
  const prefix = named(template.system_prefix_token_ids ?? []);
  const spelled = [template.system_template, roles.user, roles.assistant, ...seps].join('');
  const framing = [...controls.keys()].filter((name) => spelled.includes(name));
  const frame = (text = '') => marked(text, framing);
  const user = (...body: Piece[]) => [
    ...frame(roles.user + role_content_sep),
    ...body,
    ...frame(seps[0]),
  ];
  const [before, after = ''] = template.system_template.split('{system_message}');
  // In some families the system message opens the first user turn, which then has to be closed.
  const closed = template.add_role_after_system_message ? after : after + seps[0];

  return {
    ...taggedCalls(jsonCall('arguments'), '\n'),
    name: template.name ?? 'declared',
    marks: [...new Set([...framing, ...stops, ...prefix, ...callMarks])],
    stops,
    opening: frame(roles.assistant + template.role_empty_sep),
    closing: frame(seps[1] ?? seps[0]),
    heads: headsFramedBy((...body) => [
      ...prefix.map(mark),
      ...frame(before),
      ...body,
      ...frame(closed),
    ]),
    user,
    result: (text) => user(`<tool_response>\n${text}\n</tool_response>`),
  };
}
