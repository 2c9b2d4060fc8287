import { toBytes } from './fs';

/** The command that follows each `read`. It takes read's exit code, and gives it back. */
export const AFTER_READ = '__decode_variables';

const READERS = ['read', 'mapfile', 'readarray'];
const utf8 = new TextDecoder('utf-8', { fatal: true });

interface Word {
  parts?: { value?: string }[];
}

interface Node {
  type?: string;
  name?: Word | null;
  args?: Word[];
  commands?: Node[];
}

const literal = (word?: Word | null) => word?.parts?.[0]?.value ?? '';

/**
 * just-bash's `read` stores the bytes of a line as if each were a letter, so that `while read line`
 * would garble every accent. This puts a command that mends them behind each one in a syntax tree.
 */
export function followReads(tree: unknown, parse: (statement: string) => unknown): void {
  if (typeof tree !== 'object' || tree === null) return;
  for (const child of Object.values(tree)) followReads(child, parse);
  const { commands = [] } = tree as Node;
  commands.forEach((command, at) => {
    if (!READERS.includes(literal(command.name))) return;
    const args = command.args?.map(literal) ?? [];
    const fillsArray = literal(command.name) !== 'read' || args.some((arg) => /^-\w*a/.test(arg));
    const array = args.findLast((arg) => /^[a-z_]\w*$/i.test(arg)) ?? 'MAPFILE';
    const after = parse(`${AFTER_READ} $? ${fillsArray ? `${array} "\${${array}[@]}"` : ''}`);
    const pipelines = [{ type: 'Pipeline', commands: [command], negated: false }];
    const read = { type: 'Statement', pipelines, operators: [], background: false };
    commands[at] = { type: 'Group', body: [read, after], redirections: [] } as Node;
  });
}

/** The text that `value` holds the bytes of, or undefined if it is text already. */
function decoded(value: string): string | undefined {
  if (!/[\xc2-\xf4][\x80-\xbf]/.test(value) || /[\u0100-\uffff]/.test(value)) return undefined;
  try {
    return utf8.decode(toBytes(value, 'binary'));
  } catch {
    return undefined;
  }
}

interface Variables {
  env: Map<string, string>;
  assignShellVariable?(name: string, value: string, subscript?: string): unknown;
}

export async function afterRead([code, array = '', ...items]: string[], shell: Variables) {
  for (const [name, value] of shell.env) shell.env.set(name, decoded(value) ?? value);
  for (const [index, item] of items.entries()) {
    const text = decoded(item);
    if (text) await shell.assignShellVariable?.(array, text, String(index));
  }
  return { stdout: '', stderr: '', exitCode: Number(code) };
}
