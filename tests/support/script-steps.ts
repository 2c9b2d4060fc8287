/** A call, written as the model writes calls. */
export const call = (name, args = {}) => ({ calls: [{ name, args }] });
/** Raw text after which the reply runs out of room. */
export const cutOff = (raw) => ({ raw, cut: true });
/** Raw text after which the model writes nothing until it is stopped. */
export const hang = (raw = '') => ({ raw, hangs: true });
export const fail = (message) => ({ error: new Error(message) });
