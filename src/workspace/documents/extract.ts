import type { DocumentText } from '../../core/workspace';
import { formatOf } from '../../formats/file-kind';
import { decodeText, notText, readTextFile } from '../../formats/text';
import { readSheets, type Sheet } from '../../formats/xlsx';

function sheetText({ name, rows }: Sheet): string {
  const cell = (value: unknown) => String(value ?? '').replace(/\s*\n\s*/g, ' ');
  const lines = rows.map((row) =>
    row
      .slice(0, row.findLastIndex((value) => value !== null) + 1)
      .map(cell)
      .join(' | '),
  );
  return `# Sheet: ${name}\n${lines.join('\n')}\n`;
}

/** Throws an error that names the cause. Each parser loads when it is first needed. */
export async function extractText(path: string, bytes: Uint8Array): Promise<DocumentText> {
  const format = formatOf(path);
  switch (format) {
    case 'pdf':
      return (await import('./pdf')).pdfText(bytes, path);
    case 'docx':
      return { format, text: await (await import('./docx')).docxText(bytes, path) };
    case 'xlsx':
      return { format, text: (await readSheets(bytes, path)).map(sheetText).join('\n') };
    case 'html':
      return {
        format,
        text: (await import('../../formats/html')).htmlText(decodeText(bytes, path)),
      };
    case 'text': {
      const file = readTextFile(bytes);
      if (!file) throw notText(path);
      // Excel for Mac ends lines with a bare CR, which nothing downstream counts as a line.
      const text = file.text.includes('\n') ? file.text : file.text.replaceAll('\r', '\n');
      return file.unsure ? { format, text, guessed: file.encoding } : { format, text };
    }
  }
}
