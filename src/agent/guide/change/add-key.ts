import { worded, type Guide } from '../guide';
import { oneLine } from '../spans';
import { editStretch, linesOf, rankLines } from './lines';
import { isGrounded } from './rewrite';

const EXAMPLES = `Request: add a colour setting, red
New entry: "colour": "red"
Request: it also needs verbose switched on
New entry: "verbose": true
`;

/** Adds an entry to a JSON object that has one to a line: the object that the message names, or the outermost. */
export async function addKey(guide: Guide, path: string, text: string) {
  const lead = `${EXAMPLES}Request: ${oneLine(guide.request)}\nNew entry: "`;
  const written = await guide.write(
    {
      label: 'What is the new entry?',
      prompt: 'Write the JSON entry that each request adds.',
      lead,
    },
    40,
    '\n',
  );
  const entry = `"${written.text.replace(/,$/, '')}`;
  const key = entry.slice(0, entry.indexOf('":') + 1);
  if (written.cut || !key || text.includes(`${key}:`) || !isGrounded('', entry, guide.request))
    return undefined;
  const lines = linesOf(path, text, { sentences: false });
  const named = (await rankLines(guide, [path], guide.mentions.rest)).find((line) =>
    /\{\s*$/.test(line.text),
  );
  const opening = named ?? lines[0];
  const indentOf = (line?: { text: string }) => /^\s*/.exec(line?.text ?? '')?.[0] ?? '';
  const inside = lines.filter(({ at }) => at > (opening?.at ?? 0));
  const last =
    inside[inside.findIndex((line) => line.text.startsWith(`${indentOf(opening)}}`)) - 1];
  if (!last) return undefined;
  const end = last.at + last.text.length;
  const edited = `${text.slice(0, end)},\n${indentOf(inside[0])}${entry}${text.slice(end)}`;
  return guide.report([
    worded(await editStretch(guide, path, edited), `Added \`${entry}\` to ${path}.`),
  ]);
}
