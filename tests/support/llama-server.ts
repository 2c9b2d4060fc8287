import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectLlamaServer } from '../../src/model/llama-model';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** THIMBLE_LLAMA_SERVER on THIMBLE_GGUF, on a loopback port. One thread, since its threads spin. */
export async function startLlamaServer({ window = 4096 } = {}) {
  const { THIMBLE_LLAMA_SERVER, THIMBLE_GGUF, THIMBLE_THREADS = 1 } = process.env;
  const port = await freePort();
  const options = ['-c', window, '-t', THIMBLE_THREADS, '-np', 1, '--cache-ram', 0, '--port', port];
  const server = spawn(THIMBLE_LLAMA_SERVER, ['-m', THIMBLE_GGUF, ...options.map(String)], {
    stdio: 'ignore',
  });
  const close = () => void server.kill();
  process.once('exit', close);
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`llama-server exited with ${server.exitCode}.`);
    await sleep(200);
  }
  return { url, model: await connectLlamaServer(url, window), close };
}
