import { parse, parseAllDocuments, stringify } from 'yaml';

/** Throws an error that names the line. */
export const parseYaml = (text: string): unknown => parse(text, { logLevel: 'error' });

export const toYaml = (value: unknown): string => stringify(value, { lineWidth: 0 });

/** The first syntax error, on one line. A file may hold several documents. */
export function yamlProblem(text: string): string | undefined {
  const [error] = parseAllDocuments(text).flatMap(({ errors }) => errors);
  return error?.message.split('\n')[0]?.replace(/:$/, '');
}
