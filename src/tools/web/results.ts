import { entriesOf } from '../../core/entry';
import type { Session } from '../../core/session';

export const LINKS = 'links';

/** The address of every search result in this chat. A result's id is its place here, from 1. */
export const foundLinks = ({ log }: Session): string[] =>
  entriesOf(log.entries, 'result').flatMap(({ details }) =>
    details?.kind === LINKS ? (details.urls as string[]) : [],
  );
