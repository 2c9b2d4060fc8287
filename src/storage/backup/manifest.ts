import { z } from 'zod';

export const MANIFEST = 'thimble-backup.json';
export const FORMAT = 1;

/** A run of one store's records: JSON `[key, value]` pairs. */
const pageSchema = z.object({ store: z.string(), name: z.string(), sha256: z.string() });

export const manifestSchema = z.object({
  format: z.literal(FORMAT),
  created: z.int().min(0).max(8e15),
  counts: z.record(z.string().max(40), z.int().min(0)),
  databases: z.array(
    z.object({ name: z.string(), version: z.int().positive(), pages: z.array(pageSchema) }),
  ),
});

export type Manifest = z.infer<typeof manifestSchema>;
