import type { Model } from '../core/model';

/** Errs on the high side: every digit, symbol and non-ASCII letter is a token, as are four letters. */
const cautiousCount = (text: string) => text.match(/ ?[A-Za-z]{1,4}|[^]/gu)?.length ?? 0;

/** Stands in the model's place for a call made by hand, which only needs its result paged. */
export function noModel(window: number, advice: string): Model {
  const refuse = () => Promise.reject(new Error(`This needs a model. ${advice}`));
  return {
    id: 'none',
    window,
    family: 'none',
    steerable: false,
    count: (text) => Promise.resolve(cautiousCount(text)),
    measure: refuse,
    render: refuse,
    respond: refuse,
    warm: () => undefined,
  };
}
