import { Tokenizer } from '@huggingface/tokenizers';
import type { Vocabulary } from './runtime';
import { fromBytes, fromText, toText, type Symbols } from './symbols';

/** The parts of a `tokenizer.json` that are read here. */
interface TokenizerFile {
  added_tokens: { id: number; content: string }[];
  decoder: unknown;
  normalizer: unknown;
  pre_tokenizer: unknown;
}

/** Byte-level vocabularies spell each byte that does not print as a character from U+0100 up. */
function byteLevel(): (token: string) => Symbols {
  const prints = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  const hidden = fromBytes([...Array(256).keys()].filter((byte) => !prints(byte)));
  return (token) =>
    token.replace(/[\u0100-\uffff]/g, (char) => hidden.charAt(char.charCodeAt(0) - 0x100));
}

function sentencePiece(token: string): Symbols {
  const byte = /^<0x([\dA-F]{2})>$/.exec(token)?.[1];
  return byte ? fromBytes([parseInt(byte, 16)]) : fromText(token.replaceAll('▁', ' '));
}

/** A prompt is tokenised in runs, and some tokenizers would start each run with a space. */
const withoutPrefix = (part: unknown): unknown =>
  JSON.parse(JSON.stringify(part ?? null), (key, value: unknown) => {
    if (key === 'prepend') return '';
    if (key === 'prepend_scheme') return 'never';
    return key === 'add_prefix_space' ? false : value;
  });

/** The vocabulary that the text of a `tokenizer.json` describes. */
export function readTokenizer(json: string): Vocabulary {
  const file = JSON.parse(json) as TokenizerFile;
  // Some vocabularies list runs of spaces as added tokens. Only those in brackets are controls.
  const controls = file.added_tokens.filter(({ content }) => /^[<[].+[>\]]$/.test(content));
  const tokenizer = new Tokenizer(
    {
      ...file,
      added_tokens: file.added_tokens.filter((token) => !controls.includes(token)),
      normalizer: withoutPrefix(file.normalizer),
      pre_tokenizer: withoutPrefix(file.pre_tokenizer),
      post_processor: null,
    },
    {},
  );
  const names = new Map(controls.map(({ id, content }) => [id, content]));
  const unspell = JSON.stringify(file.decoder).includes('ByteLevel') ? byteLevel() : sentencePiece;
  const known = new Array<Symbols | undefined>(tokenizer.model?.vocab.length ?? 0).fill(undefined);
  const bytes = (token: number) =>
    names.has(token) || token >= known.length
      ? ''
      : (known[token] ??= unspell(tokenizer.id_to_token(token) ?? ''));

  return {
    marks: new Map(controls.map(({ id, content }) => [content, id])),
    bytes,
    encode: (texts) =>
      Promise.resolve(
        texts.map((text) => tokenizer.encode(text, { add_special_tokens: false }).ids),
      ),
    decode: (tokens) =>
      Promise.resolve(
        toText(tokens.map((token) => bytes(token) || fromText(names.get(token) ?? '')).join('')),
      ),
  };
}
