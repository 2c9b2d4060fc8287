import { mark, type Piece } from '../pieces';

const START = mark('<|im_start|>');
const STOP = mark('<|im_end|>');

export const turn = (role: string, ...body: Piece[]): Piece[] => [
  START,
  `${role}\n`,
  ...body,
  STOP,
  '\n',
];

/** What all dialects that frame their turns in ChatML share. */
export const chatml = {
  marks: [START.mark, STOP.mark, '<|endoftext|>'],
  stops: [STOP.mark, '<|endoftext|>'],
  opening: [START, 'assistant\n'],
  closing: [STOP, '\n'],
  user: (text: string) => turn('user', text),
};
