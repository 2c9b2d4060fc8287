import { samplingSchema } from '../../src/core/model';

const text = { type: 'string' };

export const readFile = {
  name: 'read_file',
  description: 'Read a file.',
  schema: {
    type: 'object',
    properties: { path: text, offset: { type: 'integer' } },
    required: ['path'],
  },
};

export const editFile = {
  name: 'edit_file',
  description: 'Replace text in a file.',
  schema: {
    type: 'object',
    properties: { path: text, old_string: text, new_string: text, all: { type: 'boolean' } },
    required: ['path', 'old_string', 'new_string'],
  },
};

export const tools = [readFile, editFile];

export const step = (calls = tools, text = true) => ({ kind: 'step', calls, text });

/** A prompt of these messages. A string is one from the user. */
export const chat = (...messages) => ({
  system: 'You work on files.',
  tools,
  fixedLimit: 506,
  messages: messages.map((text) => (typeof text === 'string' ? { role: 'user', text } : text)),
});

/** Asks a model for a step, unless `request` says otherwise. */
export const ask = (model, request = {}, signal = new AbortController().signal, onProgress) =>
  model.respond(
    {
      prompt: chat('Go'),
      shape: step(),
      maxTokens: 4096,
      ...request,
      sampling: samplingSchema.parse(request.sampling ?? {}),
    },
    signal,
    onProgress,
  );
