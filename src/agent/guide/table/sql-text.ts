import type { Cell } from '../../../core/tables';

const RESERVED =
  /^(?:add|all|alter|and|as|between|by|case|check|collate|commit|constraint|create|default|delete|distinct|drop|else|escape|except|exists|foreign|from|group|having|in|index|insert|intersect|into|is|join|limit|not|nothing|null|on|or|order|primary|references|select|set|table|then|to|transaction|union|unique|update|using|values|when|where)$/i;

export const identifier = (name: string): string =>
  /^[A-Za-z_]\w*$/.test(name) && !RESERVED.test(name) ? name : `"${name.replaceAll('"', '""')}"`;

export const literal = (value: Cell): string =>
  typeof value === 'number' ? String(value) : `'${String(value).replaceAll("'", "''")}'`;
