import { clip, fits } from '../../context/clip';
import type { Attachment } from '../../core/entry';
import { messageOf } from '../../core/failure';
import type { FileInfo } from '../../core/files';
import type { Session } from '../../core/session';
import { isTableFile, type Table } from '../../core/tables';
import { counted, excerpt } from '../../core/wording';
import type { Passage, RankedPassage } from '../../core/workspace';
import { nearestPaths } from '../../formats/missing-path';

export function missingFile(path: string, entries: readonly FileInfo[]): Attachment {
  const near = nearestPaths(path, entries);
  const hint = near.length > 0 ? ` Files with a similar name: ${near.join(', ')}.` : '';
  return { kind: 'missing', path, text: `${path} does not exist.${hint}` };
}

const FEW_VALUES = 8;

export function tableCard({ name, path, rows, columns, notes }: Table): Attachment {
  const lines = columns.map(({ name, type, distinct, values }) => {
    const all = distinct <= FEW_VALUES && type === 'text';
    const shown = values.slice(0, all ? FEW_VALUES : 2).map((value) => excerpt(String(value), 40));
    return `- ${name} (${type}): ${shown.join(', ')}${all ? '' : ', …'}`;
  });
  const text = [`Table ${name} (${path}, ${counted(rows, 'row')}):`, ...lines, ...notes].join('\n');
  return { kind: 'table', path, text };
}

/** Passages under the name of their file, each file's in the order in which they stand. */
export function passageCards(passages: Passage[]): Attachment[] {
  return [...new Set(passages.map(({ path }) => path))].map((path) => {
    const own = passages.filter((passage) => passage.path === path).sort((a, b) => a.line - b.line);
    const texts = own.map(({ text, page }) => (page ? `[page ${page}] ${text}` : text));
    return { kind: 'passages', path, text: `From ${path}:\n${texts.join('\n…\n')}` };
  });
}

/** The leading passages that fit in `tokens`, leaving out those far weaker than the best. */
export async function bestPassages({ model }: Session, found: RankedPassage[], tokens: number) {
  const best = found[0]?.score ?? 0;
  const kept: RankedPassage[] = [];
  let left = tokens;
  for (const passage of found.filter(({ score }) => score >= best * 0.5)) {
    left -= await model.count(`From ${passage.path}:\n${passage.text}`);
    if (left < 0 && kept.length > 0) break;
    kept.push(passage);
  }
  return kept;
}

/** A text file whole if it fits in `tokens`, else its passages nearest to the query, else its start. */
export async function glance(
  session: Session,
  path: string,
  query: string,
  tokens: number,
): Promise<Attachment[]> {
  const { documents } = session.workspace;
  try {
    const { text } = await documents.text(path);
    if (await fits(text, tokens, session.model))
      return [{ kind: 'file', path, text: `${path}:\n${text.trimEnd()}` }];
    const found = await documents.search(query, { path, limit: 8 });
    if (found.length > 0) return passageCards(await bestPassages(session, found, tokens));
    return [
      {
        kind: 'passages',
        path,
        text: `The start of ${path}:\n${await clip(text, tokens, session.model)}`,
      },
    ];
  } catch (error) {
    return [{ kind: 'fact', path, text: messageOf(error) }];
  }
}

/** The tables in a file. One that cannot be read has none. */
export const tablesIn = ({ workspace }: Session, path: string): Promise<Table[]> =>
  isTableFile(path) ? workspace.tables.describe(path).catch(() => []) : Promise.resolve([]);
