import type { PageSide, Source } from './protocol';

const PIECE_BYTES = 2_000_000;

/** The page's half: it reads a file once, and holds it until its last piece has gone. */
export function inPieces(files: Source): PageSide['readFrom'] {
  const held = new Map<string, Uint8Array>();
  return async (path, offset) => {
    const bytes = held.get(path) ?? (await files.read(path));
    if (offset + PIECE_BYTES < bytes.length) held.set(path, bytes);
    else held.delete(path);
    // A view would take its whole buffer along.
    return {
      piece: new Uint8Array(bytes.subarray(offset, offset + PIECE_BYTES)),
      size: bytes.length,
    };
  };
}

export async function readWhole(
  readFrom: (offset: number) => ReturnType<PageSide['readFrom']>,
): Promise<Uint8Array> {
  const { piece, size } = await readFrom(0);
  if (piece.length === size) return piece;
  const bytes = new Uint8Array(size);
  bytes.set(piece);
  for (let at = PIECE_BYTES; at < size; at += PIECE_BYTES)
    bytes.set((await readFrom(at)).piece, at);
  return bytes;
}
