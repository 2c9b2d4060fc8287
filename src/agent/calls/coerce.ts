import type { JsonSchema } from '../../core/json-schema';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** The number that a value plainly spells, such as "101", "$1,200.50" or "1e3". */
export function numberIn(value: unknown): number | undefined {
  if (typeof value === 'number') return Number.isNaN(value) ? undefined : value;
  if (typeof value !== 'string') return undefined;
  const text = value.trim().replace(/^([+-]?)\p{Sc} ?/u, '$1');
  return DECIMAL.test(text) ? Number(text.replaceAll(',', '')) : undefined;
}

/** The value in the declared type, where only its spelling differs. Anything else is left to fail. */
export function coerce(value: unknown, { type, enum: options }: JsonSchema): unknown {
  if (type === 'number' || type === 'integer') return numberIn(value) ?? value;
  if (type === 'string' && ['number', 'boolean'].includes(typeof value)) return String(value);
  if (typeof value !== 'string' || options?.includes(value)) return value;
  const word = value.trim().toLowerCase();
  if (type === 'boolean' && (word === 'true' || word === 'false')) return word === 'true';
  return options?.find((option) => String(option).toLowerCase() === word) ?? value;
}
