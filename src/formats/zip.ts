import { inflateSync, strFromU8, Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import { joinBytes } from '../core/bytes';
import { checkImportSize } from '../core/limits';
import { cleanPath, extensionOf } from '../core/path';
import { sum } from '../core/sum';

const END = 0x06054b50;
const LOCATOR_64 = 0x07064b50;
const ENTRY = 0x02014b50;
const END_LENGTH = 22;
const PACKED = new Set('zip gz png jpg jpeg gif webp heic mp3 mp4 mov docx xlsx pptx'.split(' '));
/** Names that are not UTF-8 are in code page 437, which TextDecoder lacks. These are its letters. */
const CP437 = 'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿';

const damaged = () => new Error('This is not a zip file, or it is damaged or cut short.');

/** A path that ends in a slash is an empty folder. It blocks, so zip much data in a worker. */
export function zipFiles(files: Record<string, Uint8Array>): Uint8Array<ArrayBuffer> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [path, data] of Object.entries(files)) {
    // Deflate gains nothing on packed formats, and costs more to set up than a small file saves.
    const plain = data.length < 4096 || PACKED.has(extensionOf(path));
    const entry = plain ? new ZipPassThrough(path) : new ZipDeflate(path, { level: 3 });
    zip.add(entry);
    entry.push(data, true);
  }
  zip.end();

  const whole = joinBytes(chunks);
  checkImportSize(0, whole.length);
  return whole;
}

function entryName(bytes: Uint8Array): string {
  const name = strFromU8(bytes);
  if (!name.includes('\ufffd')) return name;
  const letter = (byte: number) => (byte < 128 ? String.fromCharCode(byte) : CP437[byte - 128]);
  return Array.from(bytes, (byte) => letter(byte) ?? '_').join('');
}

/** fflate's own reader hides each entry's flags and checksum, and so passes off noise as content. */
function* entriesOf(bytes: Uint8Array) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [u16, u32] = [
    (at: number) => view.getUint16(at, true),
    (at: number) => view.getUint32(at, true),
  ];
  let end = bytes.length - END_LENGTH;
  while (u32(end) !== END) if (bytes.length - --end > 0xffff + END_LENGTH) throw damaged();
  const wide = end >= 20 && u32(end - 20) === LOCATOR_64;
  for (let at = wide ? u32(u32(end - 12) + 48) : u32(end + 16); u32(at) === ENTRY;) {
    const extras = at + 46 + u16(at + 28);
    const next = extras + u16(at + 30);
    let field = extras;
    while (field < next && u16(field) !== 1) field += 4 + u16(field + 2);
    field -= 4;
    const [size = 0, packedSize = 0, header = 0] = [24, 20, 42].map((offset) =>
      u32(at + offset) === 0xffffffff ? u32((field += 8)) : u32(at + offset),
    );
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    yield {
      name: entryName(bytes.subarray(at + 46, extras)),
      locked: (u16(at + 8) & 1) === 1,
      method: u16(at + 10),
      crc: u32(at + 16),
      link: u16(at + 40) >> 12 === 0o12,
      size,
      packed: bytes.subarray(start, start + packedSize),
    };
    at = next + u16(at + 32);
  }
}

function checksum(data: Uint8Array): number {
  const stream = new ZipPassThrough('');
  stream.ondata = () => undefined;
  stream.push(data, true);
  return stream.crc >>> 0;
}

function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch {
    throw damaged();
  }
}

/**
 * The files of a zip by clean path, without folders, links and macOS's resource forks. Sizes are
 * checked before anything is inflated. Throws a message fit for the user.
 */
export function unzipFiles(
  bytes: Uint8Array,
  limits: { maxFiles?: number; maxBytes?: number } = {},
): Record<string, Uint8Array> {
  const entries = orDamaged(() => [...entriesOf(bytes)]).filter(
    ({ name, link }) => !link && !/[/\\]$|^__MACOSX\//.test(name),
  );
  const total = sum(entries, ({ size }) => size);
  checkImportSize(entries.length, total, limits);
  const files = new Map<string, Uint8Array>();
  for (const { name, locked, method, crc, size, packed } of entries) {
    if (locked) throw new Error('This zip is protected by a password. Unpack it first.');
    if (method !== 0 && method !== 8) {
      throw new Error(`${name} is packed in a way that Thimble cannot read. Unpack the zip first.`);
    }
    const data = orDamaged(() =>
      method && size
        ? inflateSync(packed, { out: new Uint8Array(size) })
        : new Uint8Array(packed.subarray(0, size)),
    );
    if (data.length !== size || checksum(data) !== crc) throw damaged();
    const path = cleanPath(name);
    if (files.has(path)) throw new Error(`This zip holds ${path} twice. Unpack it first.`);
    files.set(path, data);
  }
  return Object.fromEntries(files);
}
