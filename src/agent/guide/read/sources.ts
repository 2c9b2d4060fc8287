import { budgetFor } from '../../../context/budget';
import { fits } from '../../../context/clip';
import type { Attachment } from '../../../core/entry';
import { isWithin, stemOf } from '../../../core/path';
import { isTableFile } from '../../../core/tables';
import { formatBytes } from '../../../core/wording';
import type { Passage, RankedPassage } from '../../../core/workspace';
import { queryTerms, searchTerms, wordsOf } from '../../../formats/terms';
import { bestPassages, passageCards } from '../../briefing/attachments';
import type { Guide } from '../guide';
import { fileMeant } from '../history';
import { oneLine } from '../spans';
import { keySentences } from './sentences';

/** A small model answers best from little: more passages add more wrong answers than right ones. */
const [WHOLE_FILE, PASSAGES, SMALL_FILE] = [450, 380, 130];
const [MOST_LISTED, ENDS] = [12, 4];

export interface Sources {
  attachments: Attachment[];
  /** The same text, with the places that an answer may be cited to. */
  passages: Passage[];
}

/** The share of the message's telling words that a passage or its file's name holds. */
export function coverage(message: string, { path, text }: Pick<Passage, 'path' | 'text'>): number {
  const held = new Set(searchTerms(`${path.replace(/[/.]/g, ' ')} ${text}`));
  const wanted = [...queryTerms(message).keys()];
  return wanted.filter((term) => held.has(term)).length / Math.max(1, wanted.length);
}

const search = (guide: Guide, query: string, path?: string) =>
  guide.session.workspace.documents.search(query, { path, limit: 12 }).catch(() => []);

/** The passages nearest to the message, from the folder that it names if that has any as good. */
export async function searchFor(
  guide: Guide,
  query = guide.mentions.rest,
): Promise<RankedPassage[]> {
  const found = await search(guide, query);
  const inside = found.filter(({ path }) =>
    guide.mentions.folders.some((folder) => isWithin(path, folder)),
  );
  return inside[0] && inside[0].score >= (found[0]?.score ?? 0) * 0.6 ? inside : found;
}

const REWORD_EXAMPLES = `Question: my boss let me go, what am I owed?
Terms: dismissal, termination, severance, compensation
Question: the fridge is making a racket, is that bad?
Terms: refrigerator, appliance, noise, sound
`;

/** Documents seldom use a person's own words, so the model gives others for them. */
async function reworded(guide: Guide, query: string): Promise<string> {
  const prompt = 'Give other, formal words for the things that each question is about.';
  const lead = `${REWORD_EXAMPLES}Question: ${oneLine(guide.request)}\nTerms:`;
  return `${query} ${(await guide.write({ label: 'How would a document put it?', prompt, lead }, 16, '\n')).text}`;
}

/** With nothing to search by, how a file begins and ends says most about it. */
function bothEnds(path: string, text: string): Passage[] {
  const lines = text.trimEnd().split('\n');
  const from = Math.max(ENDS, lines.length - ENDS);
  return [
    { path, line: 1, text: lines.slice(0, ENDS).join('\n').slice(0, 600) },
    { path, line: from + 1, text: lines.slice(from).join('\n').slice(-600) },
  ].filter((passage) => passage.text);
}

/** The best passages of one file. The words of its name say nothing about where in it to look. */
async function lookIn(
  guide: Guide,
  path: string,
  query: string,
  tokens: number,
): Promise<Passage[]> {
  const text = (await guide.text(path)) ?? '';
  if (await fits(text, tokens, guide.session.model))
    return text.trim() ? [{ path, line: 1, text: text.trimEnd() }] : [];
  const naming = new Set(searchTerms(stemOf(path)));
  const words = wordsOf(query).filter(
    (word) => !searchTerms(word).some((term) => naming.has(term)),
  );
  const inner = guide.mentions.files.includes(path) ? query : words.join(' ');
  let [wording, found] = [inner, await search(guide, inner, path)];
  if (!found[0] || coverage(inner, { path: '', text: found[0].text }) < 0.4) {
    wording = await reworded(guide, inner);
    found = await search(guide, wording, path);
  }
  const met = found.some((passage) => keySentences([passage], wording).length > 0);
  return met
    ? bestPassages(guide.session, found, Math.min(tokens, PASSAGES))
    : bothEnds(path, text);
}

export async function fromFiles(guide: Guide, paths: string[], query: string): Promise<Sources> {
  const { model, agent, workspace } = guide.session;
  const share = Math.min(
    WHOLE_FILE,
    Math.floor(budgetFor(model.window, agent.definition).briefing / paths.length),
  );
  const passages: Passage[] = [];
  const facts: Attachment[] = [];
  for (const path of paths) {
    await workspace.documents
      .text(path)
      .catch((error: Error) => facts.push({ kind: 'fact', path, text: error.message }));
    passages.push(...(await lookIn(guide, path, query, share)));
  }
  return { attachments: [...facts, ...passageCards(passages)], passages };
}

/** A passage of a very small file is replaced by the file, whose other lines often hold the answer. */
async function widen(guide: Guide, found: RankedPassage[]): Promise<RankedPassage[]> {
  const whole = new Set<string>();
  const widened: RankedPassage[] = [];
  for (const passage of found.filter(({ path }) => !isTableFile(path) || path === found[0]?.path)) {
    if (whole.has(passage.path)) continue;
    const text = await guide.text(passage.path);
    const small = text !== undefined && (await fits(text, SMALL_FILE, guide.session.model));
    if (small) whole.add(passage.path);
    widened.push(small ? { ...passage, line: 1, text: text.trimEnd() } : passage);
  }
  return widened;
}

/** The best sentence may only name someone, whose details are in another file. */
async function secondHop(guide: Guide, passages: Passage[]): Promise<Passage[]> {
  const asked = new Set(searchTerms(guide.request));
  const [best] = keySentences(passages, guide.mentions.rest);
  const names = (best?.text.match(/(?<=\S )\p{Lu}[\p{L}\d-]{3,}/gu) ?? []).filter(
    (name) => !searchTerms(name).some((term) => asked.has(term)),
  );
  const { documents } = guide.session.workspace;
  for (const name of names.slice(0, 3)) {
    const { lines } = await documents.grep({ pattern: name, literal: true, limit: 20 });
    const elsewhere = lines.filter(({ path }) => path !== best?.path);
    if (elsewhere.length > 0 && elsewhere.length <= 2)
      return elsewhere.map((line) => ({ ...line, text: line.text.slice(0, 300) }));
  }
  return [];
}

/** Names and sizes, for a question that no file's text bears on. */
function listing({ entries, mentions }: Guide): Attachment[] {
  const meant = entries
    .filter(
      ({ kind, path }) =>
        kind === 'file' &&
        (mentions.near.includes(path) || mentions.folders.some((folder) => isWithin(path, folder))),
    )
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_LISTED);
  const lines = meant.map(({ path, size }) => `${path} (${formatBytes(size)})`);
  return lines.length > 0
    ? [{ kind: 'map', text: `The user's files, largest first:\n${lines.join('\n')}` }]
    : [];
}

/** The text that a question should be answered from. It is empty if no file bears on the question. */
export async function gatherSources(guide: Guide, query = guide.mentions.rest): Promise<Sources> {
  const { files, near } = guide.mentions;
  if (files.length > 0) return fromFiles(guide, files.slice(0, 4), query);
  let found = await searchFor(guide, query);
  const covered = (passage: Passage) => coverage(query, passage);
  const pointsBack = near.length === 0 && !found.some((passage) => covered(passage) >= 0.5);
  const earlier = pointsBack && (await fileMeant(guide));
  if (earlier) return fromFiles(guide, [earlier], `${query} ${guide.earlier.at(-1)}`);
  // A long document that the message names in its own words is searched by itself.
  const long = guide.entries.filter(
    ({ path, size }) => size > 2000 && near.slice(0, 2).includes(path),
  );
  const [named] = near.length <= 2 ? long : [];
  if (named && found.slice(0, 4).some(({ path }) => path === named.path))
    return fromFiles(guide, [named.path], query);

  if (found.length === 0 && guide.paths.length > 0 && guide.odds.calculate < 0.5)
    found = await searchFor(guide, await reworded(guide, query));
  const kept = await bestPassages(guide.session, await widen(guide, found), PASSAGES);
  const hop = await secondHop(guide, kept);
  const passages = [...kept.filter(({ path }) => !hop.some((line) => line.path === path)), ...hop];
  const textual = passages.some(({ text }) => coverage(query, { path: '', text }) > 0);
  return { attachments: [...passageCards(passages), ...(textual ? [] : listing(guide))], passages };
}
