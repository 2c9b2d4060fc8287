import { messageOf } from '../core/failure';

/** One end of a worker's message port, in a browser or under Node. */
export interface Endpoint {
  post(message: unknown): void;
  listen(onMessage: (message: unknown) => void): void;
}

type Methods<Side> = { [Name in keyof Side]: (...args: never[]) => unknown };

export type Caller<Side extends Methods<Side>> = <Name extends keyof Side>(
  method: Name,
  ...args: Parameters<Side[Name]>
) => Promise<Awaited<ReturnType<Side[Name]>>>;

type Message =
  | { id: number; method: string; args: never[] }
  | { id: number; value: unknown }
  | { id: number; error: string };

/** Answers the other end's calls with `local()`, and returns the way to call it. */
export function connect<Remote extends Methods<Remote>>(
  endpoint: Endpoint,
  local: () => object,
): Caller<Remote> {
  const waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  let nextId = 0;

  async function answer(id: number, method: string, args: never[]) {
    try {
      const methods = local() as Record<string, (...args: never[]) => unknown>;
      endpoint.post({ id, value: await methods[method]?.(...args) });
    } catch (error) {
      endpoint.post({ id, error: messageOf(error) });
    }
  }

  endpoint.listen((data) => {
    const message = data as Message;
    if ('method' in message) return void answer(message.id, message.method, message.args);
    const call = waiting.get(message.id);
    waiting.delete(message.id);
    if ('error' in message) call?.reject(new Error(message.error));
    else call?.resolve(message.value as never);
  });

  return (method, ...args) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      endpoint.post({ id, method, args });
      waiting.set(id, { resolve, reject });
    });
}
