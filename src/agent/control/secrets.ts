import type { ChatLog } from '../../core/entry';
import type { Model, Prompt } from '../../core/model';

const HIDDEN = '[secret]';

/** Fields that hold the log's own vocabulary, which a short secret must not break. */
const STRUCTURAL = new Set(['type', 'status', 'reason', 'turn', 'by', 'tool', 'verbatim']);

/** A secret as it is, and as code commonly passes it on. */
function spellings(secret: string): string[] {
  const bytes = new TextEncoder().encode(secret);
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(new TextDecoder().decode(bytes)),
    btoa(binary).replace(/=+$/, ''),
  ];
}

export function redactText(text: string, secrets: Iterable<string>): string {
  const forms = new Set([...secrets].filter(Boolean).flatMap(spellings));
  return [...forms]
    .sort((a, b) => b.length - a.length)
    .reduce((rest, form) => rest.replaceAll(form, HIDDEN), text);
}

/** The same JSON value with no secret in any of its strings. */
export function redact<Value>(value: Value, secrets: readonly string[]): Value {
  if (secrets.length === 0) return value;
  if (typeof value === 'string') return redactText(value, secrets) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => redact(item, secrets)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).map(([key, field]: [string, unknown]) => [
    key,
    key === 'kind' ? field : redact(field, secrets),
  ]);
  return Object.fromEntries(fields) as Value;
}

export const redactingLog = (log: ChatLog, secrets: () => string[]): ChatLog => ({
  get entries() {
    return log.entries;
  },
  append(entry) {
    const kept = Object.entries(entry).filter(([key]) => STRUCTURAL.has(key));
    return log.append({ ...redact(entry, secrets()), ...Object.fromEntries(kept) });
  },
});

/** Side questions and summaries show the model text from files that never enters the log. */
export function redactingModel(model: Model, secrets: () => string[]): Model {
  const clean = (prompt: Prompt): Prompt => ({
    ...prompt,
    system: redactText(prompt.system, secrets()),
    messages: prompt.messages.map((each) => ({ ...each, text: redactText(each.text, secrets()) })),
  });
  const { id, window, family, steerable } = model;
  return {
    ...{ id, window, family, steerable },
    count: (text) => model.count(text),
    measure: (prompt) => model.measure(clean(prompt)),
    render: (prompt) => model.render(clean(prompt)),
    warm: (prompt) => model.warm(clean(prompt)),
    respond: (request, ...rest) =>
      model.respond({ ...request, prompt: clean(request.prompt) }, ...rest),
  };
}
