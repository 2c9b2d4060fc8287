/** Whether the whole text fits a pattern in which `*` is any text and `?` any one character. */
export function fitsWildcard(pattern: string, text: string): boolean {
  let [p, t] = [0, 0];
  // Only the last star is ever retried, so no pattern takes more than length times length steps.
  let [star, resume] = [-1, 0];
  while (t < text.length) {
    if (pattern[p] === '*') [star, resume] = [p++, t];
    else if (pattern[p] === '?' || pattern[p] === text[t]) [p, t] = [p + 1, t + 1];
    else if (star >= 0) [p, t] = [star + 1, ++resume];
    else return false;
  }
  return /^\**$/.test(pattern.slice(p));
}
