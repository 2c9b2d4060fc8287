import { messageOf } from '../../core/failure';
import type { FileInfo, Files } from '../../core/files';
import type { Library } from '../../core/library';
import { fileLimits } from '../../core/limits';
import { nameOf } from '../../core/path';
import type { Documents } from '../../core/workspace';
import { formatOf } from '../../formats/file-kind';
import { decodeText } from '../../formats/text';
import { openForEdit } from '../../formats/text-edit';
import { readSheets } from '../../formats/xlsx';
import { fileAt } from '../file-at';

const SHOWN = { rows: 500, columns: 60, characters: 5000 };

/** What the viewer shows, cut to size here so that the page never holds a large file. */
export function viewsOf(files: Files, documents: Documents) {
  let last: { text: string; starts: number[] } | undefined;

  async function lineStarts(path: string) {
    const document = await documents.text(path);
    const { text } = document;
    if (last?.text !== text) {
      last = { text, starts: [] };
      for (let at = 0; at < text.length; at = text.indexOf('\n', at) + 1 || text.length)
        last.starts.push(at);
    }
    return { ...document, starts: last.starts };
  }

  async function source({ path, size }: FileInfo) {
    try {
      return size <= fileLimits.editorBytes
        ? openForEdit(path, await files.read(path)).text
        : undefined;
    } catch {
      return undefined;
    }
  }

  return {
    async view(path) {
      const info = await fileAt(files, path);
      try {
        const { starts, pageLines } = await lineStarts(path);
        return { info, lines: starts.length, pageLines, source: await source(info) };
      } catch (error) {
        return { info, lines: 0, problem: messageOf(error) };
      }
    },
    async lines(path, from, count) {
      const { text, starts } = await lineStarts(path);
      return starts.slice(from, from + count).map((start, index) => {
        const end = starts[from + index + 1] ?? text.length;
        const line = text.slice(start, Math.min(end, start + SHOWN.characters)).trimEnd();
        return end - start > SHOWN.characters ? `${line}…` : line;
      });
    },
    async sheets(path) {
      const bytes = await files.read(path);
      const sheets =
        formatOf(path) === 'xlsx'
          ? await readSheets(bytes, path)
          : [
              {
                name: nameOf(path),
                ...(await import('../../formats/csv')).parseCsv(decodeText(bytes, path)),
              },
            ];
      return sheets.map(({ name, rows }) => ({
        name,
        total: rows.length,
        rows: rows.slice(0, SHOWN.rows).map((row) => row.slice(0, SHOWN.columns)),
      }));
    },
  } satisfies Partial<Library>;
}
