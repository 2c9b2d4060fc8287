/** Edits that are not saved yet, by path, so that closing the viewer never loses typing. */
export const unsaved = new Map<string, { text: string; version: string }>();

addEventListener('beforeunload', (event) => {
  if (unsaved.size) event.preventDefault();
});
