const keyOf = (chat: string) => `thimble-draft:${chat}`;

export const loadDraft = (chat: string): string => localStorage.getItem(keyOf(chat)) ?? '';

export function saveDraft(chat: string, text: string): void {
  try {
    if (text) localStorage.setItem(keyOf(chat), text);
    else localStorage.removeItem(keyOf(chat));
  } catch {
    // Too large to keep for a reload, but still in the composer. An older draft must not come back.
    localStorage.removeItem(keyOf(chat));
  }
}
