/** The error in words that say what to do, if the cause is full storage. Any other is given back. */
export function explainQuota(error: unknown): unknown {
  if ((error as Error | null)?.name !== 'QuotaExceededError') return error;
  return new Error(
    'Storage is full, so this was not saved. Everything saved earlier is safe. Delete files, chats or a model to make room, then try again.',
    { cause: error },
  );
}
