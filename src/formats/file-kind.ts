import { extensionOf } from '../core/path';
import type { DocumentText } from '../core/workspace';

const FORMATS = new Map<string, DocumentText['format']>([
  ['pdf', 'pdf'],
  ['docx', 'docx'],
  ['xlsx', 'xlsx'],
  ['xlsm', 'xlsx'],
  ['html', 'html'],
  ['htm', 'html'],
]);

const IMAGES = new Set('png jpg jpeg gif webp avif bmp ico heic tif tiff'.split(' '));
const BINARIES = new Set('zip gz 7z rar mp3 m4a wav mp4 mov exe dmg pptx odt ods odp'.split(' '));

export const formatOf = (path: string): DocumentText['format'] =>
  FORMATS.get(extensionOf(path)) ?? 'text';

/** Its text can be read, but writing text over it would destroy it. */
export const isPackedDocument = (path: string): boolean =>
  !['text', 'html'].includes(formatOf(path));

export const isImage = (path: string): boolean => IMAGES.has(extensionOf(path));

/** Known by its name to hold no readable text, so it need not be loaded to find that out. */
export const isBinary = (path: string): boolean => isImage(path) || BINARIES.has(extensionOf(path));

export function checkWritable(path: string): void {
  if (!isPackedDocument(path) && !isBinary(path)) return;
  const kind = isBinary(path) ? 'binary' : formatOf(path).toUpperCase();
  throw new Error(
    `${path} is a ${kind} file, which text would corrupt. Write a new .md, .txt or .csv file instead.`,
  );
}

/** What systems and programs leave in folders for their own use. */
export const isClutter = (path: string): boolean =>
  /(?:^|\/)(?:(?:\.git|__MACOSX)(?:\/|$)|(?:\.DS_Store|Thumbs\.db|desktop\.ini|(?:~\$|\._)[^/]*)$)/.test(
    path,
  );
