import { clip } from './clip';
import type { Model } from '../core/model';

/** The text in parts of at most `tokens` each, which put together equal it. */
export async function* partsOf(text: string, tokens: number, model: Pick<Model, 'count'>) {
  for (let at = 0; at < text.length;) {
    const most = await clip(text.slice(at), tokens, model);
    if (!most) throw new Error('The window leaves no room for a part of the text.');
    const whole = at + most.length === text.length || most.endsWith('\n');
    const sentence = whole ? 0 : Math.max(most.lastIndexOf('. '), most.lastIndexOf('。')) + 1;
    const part = sentence > most.length / 2 ? most.slice(0, sentence) : most;
    at += part.length;
    yield part;
  }
}
