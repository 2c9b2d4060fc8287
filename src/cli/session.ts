import type { ChatLog } from '../core/entry';
import type { Model } from '../core/model';
import type { Session } from '../core/session';
import { loadAgent } from './agent';
import { sandbox } from './sandbox';
import { openFolder } from './workspace';

export interface SessionOptions {
  dir: string;
  agent: string;
  yes?: boolean;
}

/** A session on a folder with nobody at the screen: `--yes` is the answer to every approval. */
export async function folderSession(
  options: SessionOptions,
  model: Model,
  log: ChatLog,
): Promise<Session> {
  const folder = openFolder(options.dir);
  const refuse = () =>
    Promise.reject(new Error('Nothing was changed. Changing files needs --yes.'));
  const { files } = folder;
  const workspace = options.yes
    ? folder
    : {
        documents: folder.documents,
        tables: folder.tables,
        files: {
          list: () => files.list(),
          stat: files.stat.bind(files),
          read: files.read.bind(files),
          apply: refuse,
        },
      };
  return {
    log,
    model,
    workspace,
    sandbox,
    agent: await loadAgent(options.agent, workspace),
    user: {
      approve: ({ operations }) =>
        options.yes ? Promise.resolve(true) : operations ? refuse() : Promise.resolve(false),
      answer: () => Promise.resolve(undefined),
    },
    summon: async (name) => ({ agent: await loadAgent(name, workspace), model }),
  };
}
