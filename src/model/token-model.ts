import type { Model, ModelProgress, ModelRequest, Reply } from '../core/model';
import { oneAtATime } from '../core/queue';
import { choose } from './choose';
import { Codec } from './codec';
import { beforeStop, finishedCalls } from './cut-off';
import type { Dialect } from './dialects/dialect';
import { Draft } from './draft';
import { anyText, literal, nothing, sequence, until, type Rule } from './grammar/rules';
import { END, spell, type Piece } from './pieces';
import { PromptEncoder } from './prompt-encoder';
import type { Runtime, Vocabulary } from './runtime';
import { createSampler, type Sampler } from './sampler';
import { stoppable } from './stoppable';
import { write } from './writer';

interface Parts {
  id: string;
  window: number;
  dialect: Dialect;
  vocabulary: Vocabulary;
  runtime: Runtime;
}

/** Two tokenizers that agree on this text and on their marks can replay each other's replies. */
const FINGERPRINT = 'Thimble 1907, naïve';

/** A model that is driven token by token: a dialect and a grammar over a runtime. */
export async function createTokenModel(parts: Parts): Promise<Model> {
  const { id, window, dialect, vocabulary, runtime } = parts;
  const codec = new Codec(dialect, vocabulary);
  const encode = async (...pieces: Piece[]) => (await codec.encode([pieces]))[0] ?? [];
  const format = `${dialect.name}:${(await encode(FINGERPRINT, ...dialect.closing)).join('.')}`;
  const encoder = new PromptEncoder(dialect, codec, format);
  const inTurn = oneAtATime();
  let warming = new AbortController();

  /** There is one cache, so work waits its turn. Warming gives way to whatever comes next. */
  function enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    warming.abort();
    return inTurn(work);
  }

  async function think(draft: Draft, sample: Sampler, maxTokens: number, onWritten: () => void) {
    if (!dialect.thinking) return;
    const { open, close } = dialect.thinking;
    if (maxTokens === 0) return draft.add(await encode(open, '\n\n', close, '\n\n'), 'forced');
    draft.add(await encode(open, '\n'), 'forced');
    const rule = until([close, nothing]);
    const { finish } = await write(draft, codec, sample, { rule, maxTokens, onWritten });
    draft.add(await encode(...(finish === 'stop' ? [] : ['\n', close]), '\n\n'), 'forced');
  }

  async function respond(
    { prompt, shape, lead = '', maxTokens, sampling }: ModelRequest,
    signal: AbortSignal,
    onProgress?: (progress: ModelProgress) => void,
  ): Promise<Reply> {
    const { chat, opening } = await encoder.encode(prompt);
    const draft = new Draft(chat.concat(opening), runtime, window, signal, onProgress);
    // WebLLM does not check the window on this path; an overflow traps inside the wasm runtime.
    if (draft.room <= 0)
      throw new Error(`The prompt has ${window - draft.room} tokens and the window ${window}.`);
    const { usage, tokens } = draft;
    const sample = createSampler(sampling);

    let shown = '';
    function show(text: string) {
      const grown = text.startsWith(shown);
      onProgress?.({
        type: 'token',
        text: grown ? text.slice(shown.length) : '',
        tokens: tokens.length,
      });
      if (grown) shown = text;
    }

    // Thinking may take half of the room at most, so that there is some left to act in.
    const room = Math.floor(Math.min(maxTokens, draft.room) / 2);
    const thoughts = shape.kind === 'step' ? Math.min(sampling.thinking_tokens, room) : 0;
    await think(draft, sample, thoughts, () => show(''));

    if (shape.kind === 'choice')
      return { ...(await choose(draft, codec, sample, lead, shape.options)), calls: [], usage };

    if (shape.kind === 'text') {
      const stops = [...(shape.stop ?? '')].map((char): [Piece, Rule] => [char, anyText]);
      const read = (written: string) =>
        beforeStop(spell(codec.pieces(written)).slice(lead.length), shape.stop);
      const { written, finish } = await write(draft, codec, sample, {
        rule: sequence(literal(lead), until([END, nothing], ...stops)),
        maxTokens,
        lead: codec.spell(lead).length,
        onWritten: (written) => show(read(written)),
      });
      return { text: read(written), calls: [], finish, usage };
    }

    const read = (written: string) => dialect.read(codec.pieces(written), shape, prompt.tools);
    const { written, finish } = await write(draft, codec, sample, {
      rule: dialect.grammar(shape, prompt.tools),
      maxTokens: maxTokens - (thoughts ? tokens.length : 0),
      onWritten: (written) => onProgress && show(read(written).text),
    });
    const { text, call } = read(written);
    // Half a call would teach the model to write half calls, so such a reply is rendered anew.
    const replayable = finish === 'stop' || (!call && text === spell(codec.pieces(written)).trim());
    const verbatim = replayable ? { verbatim: { format, tokens } } : {};
    return { text, calls: finishedCalls(call, finish), finish, usage, ...verbatim };
  }

  return {
    id,
    window,
    family: dialect.name,
    steerable: runtime.rollsBack,
    count: async (text) => (await encode(text)).length,
    measure: (prompt) => encoder.measure(prompt),
    render: (prompt) => encoder.render(prompt),
    respond(request, signal, onProgress) {
      let begun = false;
      const reply = enqueue(() => {
        begun = true;
        return respond(request, signal, onProgress);
      });
      return stoppable(reply, signal, () => begun);
    },
    warm(prompt) {
      const controller = new AbortController();
      // Warming is only a head start: whatever fails here fails again, and is told, in `respond`.
      enqueue(async () => {
        const { chat } = await encoder.encode(prompt);
        if (chat.length && chat.length < window) await runtime.prefill(chat, controller.signal);
      }).catch(() => undefined);
      warming = controller;
    },
  };
}
