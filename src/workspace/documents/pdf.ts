import { getDocumentProxy } from 'unpdf';
import type { DocumentText } from '../../core/workspace';

interface Run {
  str: string;
  transform: number[];
  width: number;
  height: number;
}

/** A drop of more than this many line heights starts a paragraph. */
const PARAGRAPH_GAP = 1.7;

function pageText(runs: Run[]): string {
  let text = '';
  let last: { along: number; across: number; height: number } | undefined;
  for (const { str, transform, width, height } of runs) {
    if (!str.trim()) continue;
    // Measured along and across the direction of writing, so that a turned page reads the same.
    const [a = 1, b = 0, , , x = 0, y = 0] = transform;
    const scale = Math.hypot(a, b) || 1;
    const [along, across] = [(x * a + y * b) / scale, (y * a - x * b) / scale];
    if (last) {
      const size = Math.max(height, last.height, 1);
      const [drop, gap] = [Math.abs(last.across - across) / size, (along - last.along) / size];
      if (drop > 0.6) text = text.trimEnd() + (drop > PARAGRAPH_GAP ? '\n\n' : '\n');
      else if (Math.abs(gap) > 1.5) text = `${text.trimEnd()}  `;
      else if (gap > 0.12 && !text.endsWith(' ')) text += ' ';
    }
    text += str;
    last = { along: along + width, across, height };
  }
  return text.trim();
}

async function readPages(bytes: Uint8Array): Promise<string[]> {
  // The parser takes over the buffer that it is given.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const pages: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      pages.push(pageText(items.filter((item) => 'str' in item)));
    }
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

export async function pdfText(bytes: Uint8Array, path: string): Promise<DocumentText> {
  const pages = await readPages(bytes).catch((cause: unknown) => {
    const locked = (cause as Error).name === 'PasswordException';
    const reason = locked
      ? 'is protected by a password. Save a copy with no password'
      : 'is damaged, or is not a PDF';
    throw new Error(`${path} ${reason}.`, { cause });
  });
  if (!pages.some(Boolean)) {
    throw new Error(`${path} is a scan: its pages are pictures with no text. It needs OCR first.`);
  }
  const sections = pages.map(
    (page, index) => `[page ${index + 1}]\n${page || '(no text: a scan or a blank page)'}\n`,
  );
  let line = 1;
  const pageLines = sections.map((section) => {
    const start = line;
    line += section.split('\n').length;
    return start;
  });
  return { text: sections.join('\n'), format: 'pdf', pageLines };
}
