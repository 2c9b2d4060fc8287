import { detect } from 'chardet';
import iconv from 'iconv-lite';

/** Detection runs some thirty recognisers over all that it is given. */
const SAMPLE_BYTES = 16_384;
const BOM = '\ufeff';
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

export interface TextFile {
  /** Without the byte order mark, and with its line endings as stored. */
  text: string;
  encoding: string;
  bom: boolean;
}

function detectEncoding(bytes: Uint8Array): string {
  const firstAccent = bytes.findIndex((byte) => byte > 127);
  const start = Math.max(0, firstAccent - SAMPLE_BYTES / 2) & ~3;
  const name = detect(bytes.subarray(start, start + SAMPLE_BYTES)) ?? 'UTF-8';
  // As in browsers: Windows' superset is what such files are really written in.
  return name === 'ISO-8859-1' ? 'windows-1252' : name;
}

/** Undefined for bytes that are not text. */
export function readTextFile(bytes: Uint8Array): TextFile | undefined {
  let [text, encoding] = [utf8.decode(bytes), 'UTF-8'];
  // Detection is a guess, and slow, so it is never asked about bytes that are clean UTF-8.
  if (text.includes('\ufffd') || text.includes('\0')) {
    encoding = detectEncoding(bytes);
    if (!iconv.encodingExists(encoding)) return undefined;
    text = iconv.decode(bytes, encoding, { stripBOM: false });
    if (text.includes('\0')) return undefined;
  }
  const bom = text.startsWith(BOM);
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

/** The text of a file in UTF-8, UTF-16 or a legacy code page. Throws for a binary. */
export function decodeText(bytes: Uint8Array, path = 'This'): string {
  const file = readTextFile(bytes);
  if (!file) throw new Error(`${path} is a binary file, with no text to read.`);
  return file.text;
}

/** Throws rather than write a character that the encoding cannot hold. */
export function encodeTextFile({ text, encoding, bom }: TextFile): Uint8Array {
  const whole = bom ? BOM + text : text;
  if (encoding === 'UTF-8') return new TextEncoder().encode(whole);
  const encode = (part: string) => new Uint8Array(iconv.encode(part, encoding, { addBOM: false }));
  const survives = (part: string) =>
    iconv.decode(encode(part), encoding, { stripBOM: false }) === part;
  if (!survives(whole)) {
    const lost = [...new Set(whole)].find((character) => !survives(character));
    throw new Error(`The file is saved as ${encoding}, which cannot hold "${lost}". Leave it out.`);
  }
  return encode(whole);
}
