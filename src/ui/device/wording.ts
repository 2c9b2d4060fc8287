import { counted } from '../../core/wording';

/** "12 files, 3 chats and 1 skill", or '' when there is nothing. */
export const listCounts = (counts: Record<string, number>): string =>
  new Intl.ListFormat('en-GB').format(
    Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([noun, count]) => counted(count, noun)),
  );
