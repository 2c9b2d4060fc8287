import type { Listing, Transfer } from '../../core/model-host';
import { answerCalls, type Caller } from '../worker-calls';
import { describeAddress } from './describe';
import { networkSource } from './sources';
import { fill, importFolder, verify } from './transfer';

type Address = NonNullable<Listing['source']>;

const handlers = {
  download: (
    { build, source, mirror }: { build: string; source: Address; mirror: string },
    { report }: Caller<Transfer>,
  ) =>
    // A second tab waits, and then finds the files there.
    navigator.locks.request(`download ${build}`, () =>
      fill(build, networkSource(source, mirror), report),
    ),
  verify: (build: string, { report }: Caller<Transfer>) => verify(build, report),
  describe: ({ source, mirror }: { source: Address; mirror: string }) =>
    describeAddress(source, (address) => networkSource(address, mirror)),
  importFolder: (input: Parameters<typeof importFolder>[0], { report }: Caller<Transfer>) =>
    importFolder(input, report),
};

export type DownloadApi = typeof handlers;

answerCalls(handlers);
