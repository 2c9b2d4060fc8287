import { limits } from '../limits';

/** As much of just-bash's syntax tree as is needed to find the commands that print to the terminal. */
export interface Statement {
  pipelines: { negated: boolean; commands: Command[] }[];
}

interface Command {
  type: string;
  redirections: unknown[];
  body?: Statement[];
  elseBody?: Statement[] | null;
  clauses?: { body: Statement[] }[];
  items?: { body: Statement[] }[];
}

const BLOCKS = ['For', 'CStyleFor', 'While', 'Until', 'If', 'Case', 'Group', 'Subshell'];

/**
 * just-bash hands over its output only at the end, standard error last. Redirecting each pipeline
 * to a device shows a job's output while it runs, in order, and keeps it if the job is stopped.
 */
export function redirectOutput(statements: Statement[], device: string): void {
  const target = { type: 'Word', parts: [{ type: 'Literal', value: device }] };
  for (const pipeline of statements.flatMap(({ pipelines }) => pipelines)) {
    const [first, second] = pipeline.commands;
    if (!first || first.type === 'FunctionDef') continue;
    if (!second && BLOCKS.includes(first.type)) {
      const redirected = (first.redirections as { operator: string }[]).some(({ operator }) =>
        operator.includes('>'),
      );
      const parts = [
        first,
        ...(first.clauses ?? []),
        ...(first.items ?? []),
        { body: first.elseBody },
      ];
      if (!redirected) for (const { body } of parts) redirectOutput(body ?? [], device);
      if (!redirected) continue;
    }
    const inner = {
      type: 'Statement',
      pipelines: [{ ...pipeline, negated: false }],
      operators: [],
      background: false,
    };
    const redirection = { type: 'Redirection', fd: null, operator: '&>>', target };
    Object.assign(pipeline, {
      commands: [{ type: 'Group', body: [inner], redirections: [redirection] }],
      pipeStderr: undefined,
      timed: false,
    });
  }
}

const BURST = 20;
const INTERVAL_MS = 100;

/** Passes text on at once, unless so much comes that a message for each piece would flood the page. */
export function batchOutput(send: (text: string) => void) {
  let [pending, last, sent, since] = ['', '', 0, 0];
  const flush = () => {
    if (pending) send(pending.slice(0, limits.outputCharacters + 1));
    pending = '';
  };
  return {
    flush,
    /** The end of the last piece, which is where the shell says why it gave up. */
    last: () => last.slice(-300),
    write(text: string) {
      if (!text) return;
      pending += last = text;
      if (Date.now() - since > INTERVAL_MS) [sent, since] = [0, Date.now()];
      if (++sent <= BURST || pending.length > limits.outputCharacters) flush();
    },
  };
}
