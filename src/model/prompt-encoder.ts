import type { Message, Prompt, PromptCost } from '../core/model';
import { sum } from '../core/sum';
import { concatenate, type Codec } from './codec';
import type { Dialect, Head } from './dialects/dialect';
import { spell, type Piece } from './pieces';
import { Recent } from './recent';

const CACHED_CHARACTERS = 400_000;

interface EncodedHead extends Head {
  tokens: number[];
}

/** A message as it is sent: `pieces`, or a reply's own tokens between its opening and closing. */
type Rendering = { pieces: Piece[] } | { tokens: number[] };

/** The one place where a prompt becomes tokens, so that what is measured is what is sent. */
export class PromptEncoder {
  private readonly heads = new Recent<EncodedHead>(CACHED_CHARACTERS);

  constructor(
    private readonly dialect: Dialect,
    private readonly codec: Codec,
    /** Names the dialect and tokenizer in a `Verbatim`. */
    private readonly format: string,
  ) {}

  private async head({ system, tools, fixedLimit }: Prompt): Promise<EncodedHead> {
    const key = JSON.stringify([system, fixedLimit, tools]);
    let fitting = this.heads.get(key);
    if (fitting) return fitting;
    for (const head of this.dialect.heads(system, tools)) {
      const [tokens = [], opening = []] = await this.codec.encode([
        head.pieces,
        this.dialect.opening,
      ]);
      fitting = { ...head, tokens };
      if (tokens.length + opening.length <= fixedLimit) break;
    }
    if (!fitting) throw new Error(`The ${this.dialect.name} dialect wrote no system message.`);
    this.heads.set(key, fitting);
    return fitting;
  }

  private renderings({ messages, tools }: Prompt): Rendering[] {
    const { dialect } = this;
    const isResult = (message?: Message) => message?.role === 'tool';
    return messages.map((message, index) => {
      if (message.role === 'user') return { pieces: dialect.user(message.text) };
      if (message.role === 'tool') {
        const [first, last] = [!isResult(messages[index - 1]), !isResult(messages[index + 1])];
        return { pieces: dialect.result(message.text, { first, last }) };
      }
      if (message.verbatim?.format === this.format) return { tokens: message.verbatim.tokens };
      return { pieces: [...dialect.opening, ...dialect.reply(message, tools), ...dialect.closing] };
    });
  }

  private async parts(prompt: Prompt) {
    const renderings = this.renderings(prompt);
    const [head, [opening = [], closing = [], ...encoded]] = await Promise.all([
      this.head(prompt),
      this.codec.encode([
        this.dialect.opening,
        this.dialect.closing,
        ...renderings.map((rendering) => ('pieces' in rendering ? rendering.pieces : [])),
      ]),
    ]);
    const messages = renderings.map((rendering, index) =>
      'tokens' in rendering ? opening.concat(rendering.tokens, closing) : (encoded[index] ?? []),
    );
    return { head, messages, opening };
  }

  /** What is sent is `chat`, then `opening`. */
  async encode(prompt: Prompt): Promise<{ chat: number[]; opening: number[] }> {
    const { head, messages, opening } = await this.parts(prompt);
    return { chat: concatenate([head.tokens, ...messages]), opening };
  }

  async measure(prompt: Prompt): Promise<PromptCost> {
    const parts = await this.parts(prompt);
    const tools = (await this.codec.encode(parts.head.tools)).map(({ length }) => length);
    const messages = parts.messages.map(({ length }) => length);
    const fixed = parts.head.tokens.length + parts.opening.length;
    return { system: fixed - sum(tools), tools, messages, total: fixed + sum(messages) };
  }

  async render(prompt: Prompt): Promise<string> {
    const [opening, closing] = [spell(this.dialect.opening), spell(this.dialect.closing)];
    const messages = this.renderings(prompt).map(async (rendering) =>
      'pieces' in rendering
        ? spell(rendering.pieces)
        : opening + (await this.codec.vocabulary.decode(rendering.tokens)) + closing,
    );
    const head = await this.head(prompt);
    return [spell(head.pieces), ...(await Promise.all(messages)), opening].join('');
  }
}
