import { z } from 'zod';
import type { Call } from '../../core/model';
import { jsonRule, spacedJson } from '../grammar/json-rule';
import { either, sequence, type Rule } from '../grammar/rules';
import { unreadable, type Step } from './dialect';

const record = z.record(z.string(), z.unknown());

/** Calls written as one JSON object, with their arguments under `key`. */
export const jsonCall = (key: 'arguments' | 'parameters') => ({
  write: ({ name, args }: Call): string => spacedJson({ name, [key]: args }),

  rule: (calls: Step['calls']): Rule =>
    either(
      ...calls.map(({ name, schema }) =>
        sequence(
          `{"name": ${spacedJson(name)}, "${key}": `,
          jsonRule({ ...schema, type: 'object' }, schema),
          '}',
        ),
      ),
    ),

  read(text: string): Call {
    const name = /^\s*\{"name": "([^"]*)"/.exec(text)?.[1];
    if (name === undefined || !/\}\s*$/.test(text.slice(-20))) return unreadable(name);
    try {
      return { name, args: record.parse(record.parse(JSON.parse(text))[key]) };
    } catch {
      return unreadable(name);
    }
  },
});
