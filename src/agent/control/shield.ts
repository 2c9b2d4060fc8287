import { paced } from '../../core/pace';
import type { Session } from '../../core/session';
import { sum } from '../../core/sum';
import { isTableFile } from '../../core/tables';
import type { Tool } from '../../core/tool';
import type { Workspace } from '../../core/workspace';
import { tidyPath } from './conditions';
import { lineage } from './lineage';
import { concernsPath, judgeFor, ruleLists, type Ruled } from './rules';

/** The call that does the reading, and whether the user approved it. */
interface Reader {
  tool: Tool;
  approved: boolean;
}

const READ = { kind: 'read' } as const;
const WITHHELD = 'a rule keeps it from this agent';

/** Gives a test of whether the rules on paths let the content of a file be seen. */
export async function readingRules(agents: Ruled[], reader?: Reader) {
  const judges = await Promise.all(agents.map(judgeFor));
  const tools = [{ name: 'read_file' }, ...(reader ? [reader.tool] : [])].map((tool) => ({
    ...tool,
    effect: READ,
  }));
  return (raw: string): boolean => {
    const path = tidyPath(raw);
    return judges.every((judge) =>
      tools.every((tool) => {
        const action = judge({ tool, args: {}, path }, concernsPath)?.action;
        return action !== 'deny' && (action !== 'ask' || reader?.approved);
      }),
    );
  };
}

/** Undefined when every file may be read. */
export function readingTest(session: Session, reader?: Reader) {
  const agents = lineage(session).map(({ agent }) => agent);
  const key = (path: string) => tidyPath(path).toLowerCase();
  const secretFiles = agents
    .flatMap(({ definition }) => definition.vars)
    .flatMap((entry) => (entry.kind === 'file' && entry.secret ? [key(entry.path)] : []));
  const restricted = agents
    .flatMap(ruleLists)
    .flatMap(({ rules }) => rules)
    .some((rule) => concernsPath(rule) && rule.action !== 'allow' && rule.effect !== 'write');
  if (!restricted && secretFiles.length === 0) return undefined;
  let rules: ReturnType<typeof readingRules> | undefined;
  return async (path: string) =>
    !(secretFiles.length > 0 && secretFiles.includes(key(path))) &&
    (await (rules ??= readingRules(agents, reader)))(path);
}

const originals = new WeakMap<Workspace, Workspace>();

/**
 * The workspace without the content of files that the rules withhold, however it is reached: by a
 * search, a query, the shell or the briefing. Their names still show.
 */
export function shieldedWorkspace(session: Session, reader?: Reader): Workspace {
  const original = originals.get(session.workspace) ?? session.workspace;
  const readable = readingTest(session, reader);
  if (!readable) return original;
  const { files, documents, tables } = original;
  const checked = async (path: string) => {
    if (await readable(path)) return path;
    throw new Error(`${path} cannot be read: ${WITHHELD}. Tell the user.`);
  };
  const withheld = async (items: readonly { path: string }[]) => {
    const paths = new Set<string>();
    await paced(items, async ({ path }) => (await readable(path)) || paths.add(path));
    return paths;
  };
  const withheldFiles = async () =>
    withheld((await files.list()).filter(({ kind }) => kind === 'file'));
  const shielded: Workspace = {
    files: { ...files, read: async (path) => files.read(await checked(path)) },
    documents: {
      text: async (path) => documents.text(await checked(path)),
      rewritten: async (path, ...rest) => documents.rewritten(await checked(path), ...rest),
      async replaced(wanted, replacement) {
        await paced(wanted, ({ path }) => checked(path));
        return documents.replaced(wanted, replacement);
      },
      async grep(query) {
        const hidden = await withheldFiles();
        const shown = ({ path }: { path: string }) => !hidden.has(path);
        let found = await documents.grep(query);
        const lost = sum(found.files, (file) => (shown(file) ? 0 : file.lines));
        if (lost > 0) found = await documents.grep({ ...query, limit: query.limit + lost });
        // Named whether they match or not: a match would tell what they hold.
        const skipped = [...hidden].map((path) => ({ path, reason: WITHHELD }));
        return {
          lines: found.lines.filter(shown).slice(0, query.limit),
          files: found.files.filter(shown),
          skipped: [...found.skipped.filter(shown), ...skipped],
        };
      },
      async search(query, options) {
        const found = await documents.search(query, { ...options, limit: options.limit + 200 });
        const hidden = await withheld(found);
        return found.filter(({ path }) => !hidden.has(path)).slice(0, options.limit);
      },
    },
    tables: {
      describe: async (path, gathered) =>
        (await readable(path)) ? tables.describe(path, gathered) : [],
      async query(sql, signal, options) {
        const withheld = [...(await withheldFiles())].filter(isTableFile);
        return tables.query(sql, signal, { ...options, withheld });
      },
    },
  };
  originals.set(shielded, original);
  return shielded;
}
