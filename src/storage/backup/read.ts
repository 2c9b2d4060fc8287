import { z } from 'zod';
import type { OnProgress } from '../../core/backup';
import { sha256 } from '../../core/bytes';
import { nameOf } from '../../core/path';
import type { Schema } from '../../core/schema';
import { sum } from '../../core/sum';
import { readArchive, type Member } from './archive';
import { FORMAT, MANIFEST, manifestSchema, type Manifest } from './manifest';
import { decode, type Binary } from './values';

/** The most that is read into memory as one piece. Large files are Blobs, and have no limit. */
const LARGEST_PIECE = 500e6;
const READ_AT_ONCE = 32;

const NOT_A_BACKUP = `This is not a Thimble backup: it is not a whole zip with ${MANIFEST} in it. If it was copied or downloaded, it may have been cut short.`;
const NEWER = 'This backup was made by a newer version of Thimble. Update Thimble to restore it.';

export const damaged = (name: string, cause?: unknown) =>
  new Error(`This backup is damaged or was edited: ${name} is missing or differs.`, { cause });

const recordsSchema = z.array(z.tuple([z.unknown(), z.unknown()]));
const parseJson = (bytes: Uint8Array): unknown => JSON.parse(new TextDecoder().decode(bytes));

/** Checks the manifest against `schemas`. Records are checked as they are read. */
export async function openBackup(zip: Blob, schemas: Schema[], onProgress?: OnProgress) {
  const members = await readArchive(zip).catch((cause: unknown) => {
    throw new Error(NOT_A_BACKUP, { cause });
  });
  const count = members.size;
  const size = sum(members.values(), (member) => member.size);
  // Safari unzips downloads, and zipping the folder again puts everything one level down.
  const [manifestPath] = [...members.keys()]
    .filter((path) => nameOf(path) === MANIFEST)
    .sort((a, b) => a.length - b.length);
  if (!manifestPath) throw new Error(NOT_A_BACKUP);
  const root = manifestPath.slice(0, -MANIFEST.length);

  /** Each member is given out once, so a small zip cannot be made to fill memory by repetition. */
  async function take<Value>(name: string, read: (member: Member) => Promise<Value>) {
    const member = members.get(root + name);
    if (!member) throw damaged(name);
    members.delete(root + name);
    onProgress?.(1 - members.size / count);
    return read(member).catch((cause: unknown) => Promise.reject(damaged(name, cause)));
  }

  const piece = (member: Member) =>
    member.size > LARGEST_PIECE ? Promise.reject(new RangeError('Too large')) : member.bytes();

  const readBinary = ({ name, size, type }: Binary) =>
    take<Blob | Uint8Array>(name, async (member) => {
      if (member.size !== size) throw new RangeError('Wrong size');
      return type === undefined ? piece(member) : member.blob(type);
    });

  async function readPage(page: Manifest['databases'][number]['pages'][number]) {
    const wanted: Binary[] = [];
    const records = await take(page.name, async (member) => {
      const bytes = await piece(member);
      if ((await sha256(bytes)) !== page.sha256) throw new RangeError('Wrong hash');
      const json = recordsSchema.parse(parseJson(bytes));
      decode(json, (binary) => wanted.push(binary));
      return json;
    });
    const binaries = [];
    for (let from = 0; from < wanted.length; from += READ_AT_ONCE) {
      binaries.push(
        ...(await Promise.all(wanted.slice(from, from + READ_AT_ONCE).map(readBinary))),
      );
    }
    const inOrder = binaries.values();
    return decode(records, () => inOrder.next().value) as [IDBValidKey, unknown][];
  }

  const json = await take(MANIFEST, async (member) => parseJson(await piece(member)));
  if (z.object({ format: z.number().gt(FORMAT) }).safeParse(json).success) throw new Error(NEWER);
  const { data: manifest, error } = manifestSchema.safeParse(json);
  if (!manifest) throw damaged(MANIFEST, error);
  const databases = schemas.map((schema) => {
    const saved = manifest.databases.find(({ name }) => name === schema.name);
    if (!saved) throw damaged(MANIFEST);
    if (saved.version > schema.migrations.length) throw new Error(NEWER);
    return { ...saved, schema };
  });
  return {
    summary: { created: manifest.created, counts: manifest.counts },
    size,
    databases,
    readPage,
  };
}

export type OpenBackup = Awaited<ReturnType<typeof openBackup>>;
