import type { Call, Reply } from '../core/model';

const FAULTS = {
  length: 'The call was cut off before its end.',
  repetition: 'The call was cut off because it kept repeating itself.',
};

/** The calls that a reply reports. One that was not finished is never run, and never repaired. */
export function finishedCalls(call: Call | undefined, finish: Reply['finish']): Call[] {
  if (!call || finish === 'aborted') return [];
  return [finish === 'stop' ? call : { name: call.name, args: {}, fault: FAULTS[finish] }];
}

/** The text before the first of the `stop` characters. */
export function beforeStop(text: string, stop = ''): string {
  const stops = [...stop].map((char) => text.indexOf(char)).filter((index) => index >= 0);
  return text.slice(0, Math.min(text.length, ...stops));
}
