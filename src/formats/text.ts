import { analyse } from 'chardet';
import iconv from 'iconv-lite';

/** Detection runs some thirty recognisers over all that it is given. */
const SAMPLE_BYTES = 16_384;
/** On the detector's scale: what it gives with no evidence at all, and where it stops being wrong. */
const [NO_EVIDENCE, SURE] = [10, 50];
const BOM = '\ufeff';
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export interface TextFile {
  /** Without the byte order mark, and with its line endings as stored. */
  text: string;
  encoding: string;
  bom: boolean;
  /** There was too little text to be sure of the encoding. */
  unsure?: boolean;
}

function cleanUtf8(bytes: Uint8Array) {
  try {
    const text = utf8.decode(bytes);
    // Fixed-width exports leave a NUL here and there. UTF-16 and binaries are full of them.
    const start = text.includes('\0') ? text.slice(0, SAMPLE_BYTES) : '';
    const nuls = start.length - start.replaceAll('\0', '').length;
    return nuls > Math.max(1, start.length / 20) ? undefined : { text, encoding: 'UTF-8' };
  } catch {
    return undefined;
  }
}

function detected(bytes: Uint8Array) {
  const firstAccent = bytes.findIndex((byte) => byte > 127);
  const start = Math.max(0, firstAccent - SAMPLE_BYTES / 2) & ~3;
  const [best] = analyse(bytes.subarray(start, start + SAMPLE_BYTES));
  const { name, confidence } = best ?? { confidence: 0 };
  // As in browsers, Windows' Western page is both the default and what Latin-1 means.
  const encoding =
    !name || confidence <= NO_EVIDENCE || name === 'ISO-8859-1' ? 'windows-1252' : name;
  if (!iconv.encodingExists(encoding)) return undefined;
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  return text.includes('\0') ? undefined : { text, encoding, unsure: confidence < SURE };
}

/** Undefined for bytes that are not text. */
export function readTextFile(bytes: Uint8Array): TextFile | undefined {
  // Detection is a guess, and slow, so it is never asked about bytes that are clean UTF-8.
  const file = cleanUtf8(bytes) ?? detected(bytes);
  const bom = !!file?.text.startsWith(BOM);
  return file && { ...file, text: bom ? file.text.slice(1) : file.text, bom };
}

export const notText = (path: string): Error =>
  new Error(`${path} is a binary file: it holds bytes that are not text.`);

/** The text of a file in UTF-8, UTF-16 or a legacy code page. Throws for a binary. */
export function decodeText(bytes: Uint8Array, path = 'This'): string {
  const file = readTextFile(bytes);
  if (!file) throw notText(path);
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
