import { noUsage } from '../../src/core/model';
import { startChat } from './chat';
import { scripted } from './scripted-model';

/**
 * A guided chat. A choice takes the first of `answers` that is on offer (or starts an option), else
 * the first option; a request for text takes the next of `texts`.
 */
export async function guided(files, answers, texts = [], options = {}) {
  const model = await scripted.with({ family: 'smollm2' })();
  const left = [...answers];
  async function respond({ shape }) {
    const reply = { calls: [], finish: 'stop', usage: noUsage };
    if (shape.kind !== 'choice') return { ...reply, text: texts.shift() ?? '' };
    const offered = (answer) => shape.options.find((option) => option.trim() === answer);
    const at = left.findIndex(offered);
    return { ...reply, text: at < 0 ? shape.options[0] : offered(left.splice(at, 1)[0]) };
  }
  return startChat({ files, model: { ...model, respond }, ...options });
}
