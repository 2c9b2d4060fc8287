import { budgetFor } from '../../context/budget';
import { clip } from '../../context/clip';
import { resolveAids } from '../../core/aids';
import { currentTurn, entriesOf, type Attachment } from '../../core/entry';
import type { Session } from '../../core/session';
import { isTableFile } from '../../core/tables';
import { baseName } from '../../core/tool';
import { usableTools } from '../control/gate';
import {
  bestPassages,
  glance,
  missingFile,
  passageCards,
  tableCard,
  tablesIn,
} from './attachments';
import { workspaceMap } from './map';
import { findMentions } from './mentions';

const MOST_FILES = 3;
/** An agent with none of these has no business with the user's files, so it is not shown them. */
const READERS = ['read_file', 'search', 'grep', 'sql', 'bash'];

export const requestOf = ({ log }: Session): string =>
  entriesOf(currentTurn(log.entries), 'user')[0]?.text ?? '';

/** Attaches to the open turn, within the briefing's share, what a person would glance at first. */
export async function brief(session: Session): Promise<void> {
  const { log, agent, model, workspace } = session;
  const tools = usableTools(session).map(baseName);
  if (!resolveAids(agent.definition.aids, model.family).briefing) return;
  if (!tools.some((name) => READERS.includes(name))) return;
  const entries = await workspace.files.list();
  if (entries.length === 0) return;

  const request = requestOf(session);
  const { files, folders, missing, near, rest } = findMentions(request, entries);
  const attachments: Attachment[] = [];
  let left = budgetFor(model.window, agent.definition).briefing;
  async function attach(candidates: Attachment[]) {
    for (const attachment of candidates) {
      const tokens = (await model.count(attachment.text)) + 2;
      if (tokens > left) continue;
      attachments.push(attachment);
      left -= tokens;
    }
  }
  const cards = async (path: string) =>
    tools.includes('sql') ? (await tablesIn(session, path)).map(tableCard) : [];

  await attach([
    { kind: 'map', text: await clip(workspaceMap(entries, folders), Math.floor(left / 4), model) },
  ]);
  await attach(missing.map((path) => missingFile(path, entries)));
  const named = (files.length > 0 ? files : near).slice(0, MOST_FILES);
  // A near name is only a guess, so it leaves room for passages from elsewhere.
  const share = Math.floor((left * (files.length > 0 ? 0.9 : 0.5)) / named.length);
  for (const path of named) {
    const tables = await cards(path);
    await attach(tables.length > 0 ? tables : await glance(session, path, rest, share));
  }
  if (files.length === 0 && missing.length === 0) {
    const found = (await workspace.documents.search(request, { limit: 8 })).filter(
      ({ path }) => !named.includes(path),
    );
    // A few rows of a table would tempt the model to count by eye.
    const table = found.find(({ path }) => isTableFile(path));
    if (table) await attach(await cards(table.path));
    const prose = found.filter(({ path }) => !isTableFile(path));
    await attach(passageCards(await bestPassages(session, prose, Math.floor(left * 0.7))));
  }
  await log.append({ type: 'briefing', attachments });
}
