/** Made at first use, since the first one costs the start-up 10 ms. */
const formats: Intl.NumberFormat[] = [];

/** At most `digits` decimals, with thousands separated. */
export const figure = (value: number, digits: 0 | 1 = 0): string =>
  (formats[digits] ??= new Intl.NumberFormat('en', { maximumFractionDigits: digits })).format(
    value,
  );

export const percent = (share: number): string => `${figure(share * 100)}%`;

/** A difference between two shares, in percentage points: "+12", "−5", "0". */
export function points(difference: number): string {
  const whole = Math.round(Math.abs(difference) * 100);
  return whole === 0 ? '0' : `${difference > 0 ? '+' : '−'}${whole}`;
}

export const pValue = (p: number): string =>
  p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`;

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${figure(minutes / 60, 1)} h`;
}

export const moment = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const windowLabel = (window: number): string => `${window / 1024}k`;
