import { budgetFor } from '../../../context/budget';
import { fits } from '../../../context/clip';
import type { Attachment } from '../../../core/entry';
import { isWithin } from '../../../core/path';
import type { Passage, RankedPassage } from '../../../core/workspace';
import { queryTerms, searchTerms } from '../../../formats/terms';
import { bestPassages, glance, passageCards } from '../../briefing/attachments';
import type { Guide } from '../guide';
import { filesDiscussed } from '../history';

/** A small model answers best from little: more passages add more wrong answers than right ones. */
const [WHOLE_FILE, PASSAGES, SMALL_FILE] = [520, 400, 130];

export interface Sources {
  attachments: Attachment[];
  /** What an answer may be cited to. */
  passages: Passage[];
}

/** The share of the message's telling words that a passage or its file's name holds. */
export function coverage(message: string, { path, text }: Pick<Passage, 'path' | 'text'>): number {
  const held = new Set(searchTerms(`${path.replace(/[/.]/g, ' ')} ${text}`));
  const wanted = [...queryTerms(message).keys()];
  return wanted.filter((term) => held.has(term)).length / Math.max(1, wanted.length);
}

/** The passages nearest to the message, from the folder that it names if that has any. */
export async function searchFor(
  guide: Guide,
  query = guide.mentions.rest,
): Promise<RankedPassage[]> {
  const found = await guide.session.workspace.documents.search(query, { limit: 12 });
  const inside = found.filter(({ path }) =>
    guide.mentions.folders.some((folder) => isWithin(path, folder)),
  );
  return inside[0] && inside[0].score >= (found[0]?.score ?? 0) * 0.7 ? inside : found;
}

/** A passage of a very small file is replaced by the file, whose other lines often hold the answer. */
async function widen(guide: Guide, found: RankedPassage[]): Promise<RankedPassage[]> {
  const whole = new Set<string>();
  const widened: RankedPassage[] = [];
  for (const passage of found) {
    if (whole.has(passage.path)) continue;
    const text = await guide.text(passage.path);
    const small = text !== undefined && (await fits(text, SMALL_FILE, guide.session.model));
    if (small) whole.add(passage.path);
    widened.push(small ? { ...passage, line: 1, text: text.trim() } : passage);
  }
  return widened;
}

export async function fromFiles(
  guide: Guide,
  paths: string[],
  query: string,
  tokens = WHOLE_FILE,
): Promise<Sources> {
  const { session } = guide;
  const most = budgetFor(session.model.window, session.agent.definition).briefing;
  const share = Math.floor(Math.min(most, tokens * paths.length) / paths.length);
  const sources: Sources = { attachments: [], passages: [] };
  for (const path of paths) {
    const text = (await guide.text(path)) ?? '';
    const room = (await fits(text, share, session.model)) ? share : Math.min(share, PASSAGES);
    sources.attachments.push(...(await glance(session, path, query, room)));
    sources.passages.push(
      ...(await session.workspace.documents.search(query, { path, limit: 4 }).catch(() => [])),
    );
  }
  return sources;
}

/** The text that a question should be answered from. It is empty if no file bears on the question. */
export async function gatherSources(guide: Guide): Promise<Sources> {
  const { files, rest } = guide.mentions;
  if (files.length > 0) return fromFiles(guide, files.slice(0, 4), rest);
  const found = await searchFor(guide);
  const last = filesDiscussed(guide).at(-1);
  if (last && !found.some((passage) => coverage(rest, passage) >= 0.5)) {
    return fromFiles(guide, [last], `${rest} ${guide.earlier.at(-1)}`);
  }
  const passages = await bestPassages(guide.session, await widen(guide, found), PASSAGES);
  return { attachments: passageCards(passages), passages };
}
