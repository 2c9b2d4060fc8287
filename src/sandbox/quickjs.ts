import variant from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  Scope,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { messageOf } from '../core/failure';
import { formatBytes } from '../core/wording';
import { limits, TOO_MUCH_OUTPUT } from './limits';

const PAGE = 65_536;
const FILE = 'script.js';
// With a larger stack the host's own overflows first, which ends the whole engine.
const STACK_BYTES = 128 * 1024;

export interface Script {
  source: string;
  /** Globals, such as `input` and `vars`. */
  values: Record<string, unknown>;
  /** Answers `files.NAME(...)`. */
  files(method: string, args: unknown[]): Promise<unknown>;
  log(line: string): void;
  onStart?(): void;
}

// Only strings cross the boundary, so a script never holds an object of the host's.
const PRELUDE = `(body, host, log, json) => {
  const show = (value) => typeof value === 'object' && !(value instanceof Error) ? JSON.stringify(value) : String(value);
  const print = (...values) => log(values.map(show).join(' '));
  globalThis.console = { log: print, info: print, warn: print, error: print, debug: print };
  const files = {};
  for (const name of ['read', 'write', 'append', 'list', 'exists', 'remove', 'move', 'copy']) {
    files[name] = async (...args) => {
      const failure = new Error();
      const reply = JSON.parse(await host(name, JSON.stringify(args)));
      if (reply.error === undefined) return reply.value;
      throw Object.assign(failure, { message: reply.error });
    };
  }
  const { input, vars = {}, ...others } = JSON.parse(json);
  Object.assign(globalThis, { input, files, vars }, others);
  return body().then((value) => JSON.stringify({ value }));
}`;

// The function opens on the script's first line, so that line numbers are the author's.
const wrap = (source: string) => `(async function () {${source}\n})`;

function loadEngine() {
  // QuickJS's own memory limit misses most of each allocation in this build; the wasm memory's holds.
  const wasmMemory = new WebAssembly.Memory({
    initial: 256,
    maximum: Math.ceil(limits.scriptMemory / PAGE),
  });
  return newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
}

let engine: ReturnType<typeof loadEngine> | undefined;

const OUT_OF_MEMORY = `Stopped at the memory limit of ${formatBytes(limits.scriptMemory)}. Keep less in memory at once.`;

class ScriptFault extends Error {}

function faultOf(vm: QuickJSContext, handle: QuickJSHandle, source: string): Error {
  const thrown: unknown = vm.dump(handle);
  // With no room left for an error object, QuickJS throws null.
  if (thrown === null || thrown === '') return new Error(OUT_OF_MEMORY);
  if (typeof thrown !== 'object') return new ScriptFault(String(thrown));
  const { name = 'Error', message, stack } = thrown as Partial<Error>;
  if (message === 'out of memory') return new Error(OUT_OF_MEMORY);
  const line = /script\.js:(\d+)/.exec(String(stack))?.[1];
  const place = line ? `Line ${Math.min(Number(line), source.split('\n').length)}: ` : '';
  return new ScriptFault(`${place}${name}: ${message ?? JSON.stringify(thrown)}`);
}

/** Each use gets a new runtime, so nothing that one script leaves is seen by the next. */
async function withContext<Value>(use: (vm: QuickJSContext, scope: Scope) => Promise<Value>) {
  const runtime = (await (engine ??= loadEngine())).newRuntime({ maxStackSizeBytes: STACK_BYTES });
  const vm = runtime.newContext();
  const scope = new Scope();
  let sound = true;
  try {
    return await use(vm, scope);
  } catch (error) {
    sound = error instanceof ScriptFault;
    if (error instanceof RangeError)
      throw new Error('Stack overflow: calls nest too deeply.', { cause: error });
    throw error instanceof WebAssembly.RuntimeError ? new Error(OUT_OF_MEMORY) : error;
  } finally {
    try {
      if (sound) for (const part of [scope, vm, runtime]) part.dispose();
      else engine = undefined;
    } catch {
      engine = undefined;
    }
  }
}

export const syntaxFault = (source: string): Promise<string | undefined> =>
  withContext((vm, scope) => {
    const { error } = scope.manage(vm.evalCode(wrap(source), FILE, { compileOnly: true }));
    return Promise.resolve(error && faultOf(vm, error, source).message);
  });

/** Runs the script to its end, and through every file call that it began. */
export const evaluate = (script: Script): Promise<unknown> =>
  withContext(async (vm, scope) => {
    const unwrap = (result: ReturnType<QuickJSContext['evalCode']>) => {
      scope.manage(result);
      if (result.error) throw faultOf(vm, result.error, script.source);
      return result.value;
    };
    const calls: (() => Promise<void>)[] = [];
    const host = vm.newFunction('host', (method, json) => {
      const [name, args] = [vm.getString(method), JSON.parse(vm.getString(json)) as unknown[]];
      const promise = scope.manage(vm.newPromise());
      calls.push(async () => {
        const reply = await script.files(name, args).then(
          (value) => ({ value }),
          (error: unknown) => ({ error: messageOf(error) }),
        );
        vm.newString(JSON.stringify(reply)).consume(promise.resolve);
      });
      return promise.handle;
    });
    let printed = 0;
    const log = vm.newFunction('log', (handle) => {
      const line = vm.getString(handle);
      if ((printed += line.length + 1) > limits.outputCharacters) throw new Error(TOO_MUCH_OUTPUT);
      script.log(line);
    });
    const args = [host, log, vm.newString(JSON.stringify(script.values))];
    for (const handle of args) scope.manage(handle);

    script.onStart?.();
    const body = unwrap(vm.evalCode(wrap(script.source), FILE));
    const prelude = unwrap(vm.evalCode(PRELUDE, 'prelude.js'));
    const result = unwrap(vm.callFunction(prelude, vm.undefined, body, ...args));
    for (;;) {
      const { error } = scope.manage(vm.runtime.executePendingJobs());
      if (error) throw faultOf(vm, error, script.source);
      const call = calls.shift();
      if (!call) break;
      await call();
    }

    const state = vm.getPromiseState(result);
    if (state.type === 'pending') throw new ScriptFault('It awaits a promise that never settles.');
    if (state.type === 'rejected') throw faultOf(vm, scope.manage(state.error), script.source);
    const json = vm.getString(scope.manage(state.value));
    if (json.length > limits.outputCharacters) throw new ScriptFault(TOO_MUCH_OUTPUT);
    return (JSON.parse(json) as { value?: unknown }).value;
  });
