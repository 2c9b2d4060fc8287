import { z } from 'zod';

/** Binary content, which is kept beside the JSON. `type` is there only for a Blob. */
export interface Binary {
  name: string;
  size: number;
  type?: string;
}

const mapValues = (object: object, change: (value: unknown) => unknown) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/**
 * A stored value as JSON. What JSON cannot hold becomes `{ $: [kind, content] }`. `attach` gives the
 * name under which it keeps binary content, or for a few bytes none.
 */
export function encode(
  value: unknown,
  attach: (data: Blob | Uint8Array) => string | undefined,
): unknown {
  const inner = (item: unknown) => encode(item, attach);
  const tagged = (kind: string, content: unknown) => ({ $: [kind, content] });
  if (value === undefined) return tagged('undefined', null);
  if (typeof value === 'bigint') return tagged('bigint', String(value));
  if (typeof value === 'number' && !Number.isFinite(value)) return tagged('number', String(value));
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Array.from(value, inner);
  if (value instanceof Date) return tagged('date', value.getTime());
  if (value instanceof Map) return tagged('map', [...value].map(inner));
  if (value instanceof Set) return tagged('set', [...value].map(inner));
  if (value instanceof Uint8Array) {
    const name = attach(value);
    if (name) return tagged('binary', { name, size: value.length });
    return tagged('bytes', btoa(String.fromCharCode(...value)));
  }
  if (value instanceof Blob) {
    return tagged('binary', { name: attach(value), size: value.size, type: value.type });
  }
  const kind = Object.prototype.toString.call(value);
  if (kind !== '[object Object]') throw new Error(`A backup cannot hold an ${kind}.`);
  const fields = mapValues(value, inner);
  return '$' in fields ? tagged('object', Object.entries(fields)) : fields;
}

const tagSchema = z.union([
  z.tuple([
    z.literal('binary'),
    z.object({ name: z.string(), size: z.int(), type: z.string().optional() }),
  ]),
  z.tuple([z.literal('undefined'), z.null()]),
  z.tuple([z.enum(['bytes', 'bigint', 'number']), z.string().max(10_000)]),
  z.tuple([z.literal('date'), z.number().nullable()]),
  z.tuple([z.literal('set'), z.array(z.unknown())]),
  z.tuple([z.enum(['map', 'object']), z.array(z.tuple([z.unknown(), z.unknown()]))]),
]);

export function decode(json: unknown, binary: (reference: Binary) => unknown): unknown {
  const inner = (item: unknown) => decode(item, binary);
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map(inner);
  if (!('$' in json)) return mapValues(json, inner);
  const [kind, content] = tagSchema.parse(json.$);
  switch (kind) {
    case 'binary':
      return binary(content);
    case 'bytes':
      return Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
    case 'undefined':
      return undefined;
    case 'bigint':
      return BigInt(content);
    case 'number':
      return Number(content);
    case 'date':
      return new Date(content ?? NaN);
    case 'set':
      return new Set(content.map(inner));
    case 'map':
      return new Map(content.map(([key, value]) => [inner(key), inner(value)]));
    case 'object':
      return Object.fromEntries(content.map(([key, value]) => [String(key), inner(value)]));
  }
}
