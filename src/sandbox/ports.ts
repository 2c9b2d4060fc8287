import type { ReadableFiles, Sandbox } from '../core/sandbox';
import { isTableFile, type Tables } from '../core/tables';
import { createLane, type Spawn } from './lane';

type Lane = ReturnType<typeof createLane>;

export function tablesInWorker(spawn: Spawn, source: ReadableFiles): Tables & { close(): void } {
  const lane = createLane(spawn);
  const files = {
    list: async () => (await source.list()).filter(({ path }) => isTableFile(path)),
    read: (path: string) => source.read(path),
  };
  return {
    describe: async (path, gathered) =>
      isTableFile(path) ? lane.run({ files }, (call) => call('describe', path, gathered)) : [],
    query: (sql, signal, options = {}) =>
      lane.run({ files, signal, timeoutMs: options.timeoutMs }, (call) =>
        call('query', sql, options),
      ),
    close: lane.close,
  };
}

/** Tasks never wait for each other: one that finds no warm worker free gets its own. */
export function sandboxInWorkers(spawn: Spawn): Sandbox {
  let spare: Lane | undefined;

  const run: Lane['run'] = async (task, work) => {
    const lane = spare ?? createLane(spawn);
    spare = undefined;
    try {
      return await lane.run(task, work);
    } finally {
      if (spare) lane.close();
      else spare = lane;
    }
  };

  return {
    run({ source, input, vars, files, timeoutMs }, signal) {
      const access = files && { writable: files.writable, within: files.within };
      // JSON is all that a script can take, and reactive proxies cannot be posted.
      const job = { source, access, ...JSON.parse(JSON.stringify({ input, vars })) };
      return run({ files: files?.source, signal, timeoutMs }, (call) => call('script', job));
    },
    check: (source) => run({}, (call) => call('check', source)),
    shell: ({ command, ...task }, signal) =>
      run({ ...task, signal }, (call) => call('shell', command)),
  };
}
