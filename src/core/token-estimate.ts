/** Errs on the high side: every digit, symbol and non-ASCII letter is a token, as are four letters. */
export const cautiousCount = (text: string): number =>
  text.match(/ ?[A-Za-z]{1,4}|[^]/gu)?.length ?? 0;
