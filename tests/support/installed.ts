import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';

export const run = promisify(execFile);

/** Starts the `thimble` at `bin` on a free port. */
export async function startThimble(bin, cwd) {
  const child = spawn(process.execPath, [bin, '--port', '0'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = await once(child.stdout, 'data');
  return { url: /http\S+/.exec(line)[0], close: () => child.kill() };
}
