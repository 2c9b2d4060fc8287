import { connect, type Endpoint } from './channel';
import { readWhole } from './pieces';
import type { OpenTables, PageSide, Source, TableEngine, WorkerSide } from './protocol';

/** The worker's side. Each engine loads when it is first needed. */
export function serve(endpoint: Endpoint, openTables: OpenTables): void {
  const page = connect<PageSide>(endpoint, () => worker);
  const files: Source = {
    list: () => page('list'),
    read: (path) => readWhole((offset) => page('readFrom', path, offset)),
  };
  const started = () => void page('started');
  const output = (text: string) => void page('output', text);
  const halt = (reason: string) => void page('halt', reason);
  let engine: TableEngine | undefined;
  const tables = async () => (engine ??= await openTables(files));

  const worker: WorkerSide = {
    describe: async (path, gathered) => (await tables()).describe(path, gathered),
    query: async (sql, options) => (await tables()).query(sql, options, started),
    script: async (job) => (await import('./script')).runScript(job, files, started),
    check: async (source) => (await import('./quickjs')).syntaxFault(source),
    shell: async (command) =>
      (await import('./shell/shell')).runShell(command, {
        files,
        openTables,
        started,
        output,
        halt,
      }),
  };
}
