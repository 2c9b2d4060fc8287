import type { Meter } from '../../context/meter';
import { sum } from '../../core/sum';

export interface Part {
  name: 'Prompt' | 'Tools' | 'Skills' | 'Chat' | 'Results';
  tokens: number;
  colour: string;
}

const tokensIn = (items: { tokens: number }[]) => sum(items, ({ tokens }) => tokens);

export const partsOf = (meter: Meter): Part[] => [
  { name: 'Prompt', tokens: meter.prompt, colour: 'light-dark(#55616e, #9aa7b5)' },
  { name: 'Tools', tokens: tokensIn(meter.tools), colour: 'light-dark(#5d8bc4, #6f9fdb)' },
  { name: 'Skills', tokens: tokensIn(meter.skills), colour: 'light-dark(#9a72bd, #b894d8)' },
  { name: 'Chat', tokens: meter.chat, colour: 'light-dark(#1f8a7c, #6fd0c1)' },
  { name: 'Results', tokens: meter.results, colour: 'light-dark(#d19a35, #e0b35c)' },
];
