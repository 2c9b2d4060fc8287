import type { Files, Operation } from './files';

/** What sandboxed code may see. It never writes: its changes come back as operations to approve. */
export type ReadableFiles = Pick<Files, 'list' | 'stat' | 'read'>;

export interface ScriptRequest {
  /** The body of an async function of `input`, `files` and `vars`. It returns any JSON value. */
  source: string;
  input: unknown;
  /** Left out, the script has no file access. */
  files?: { source: ReadableFiles; writable: boolean; within?: string };
  vars?: Record<string, string>;
  timeoutMs?: number;
}

export interface ScriptOutcome {
  value: unknown;
  /** Lines given to `console.log`. */
  logs: string[];
  operations: Operation[];
}

interface ShellRequest {
  command: string;
  files: ReadableFiles;
  timeoutMs?: number;
  /** Nobody waits for it, so it must not keep a program from ending. */
  background?: boolean;
  /** Standard output and standard error, as they are written. */
  onOutput(text: string): void;
}

export interface ShellOutcome {
  exitCode: number;
  operations: Operation[];
}

/** JavaScript and shell commands with no network, DOM or storage, under a deadline and a memory cap. */
export interface Sandbox {
  /** Throws with the line of the fault, or the limit that was reached. */
  run(request: ScriptRequest, signal?: AbortSignal): Promise<ScriptOutcome>;
  /** The first syntax error, with its line, found without running the script. */
  check(source: string): Promise<string | undefined>;
  /** Throws with the limit that was reached. A command that is stopped changes nothing. */
  shell(request: ShellRequest, signal?: AbortSignal): Promise<ShellOutcome>;
}
