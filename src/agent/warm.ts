import { project } from '../context/project';
import type { Entry } from '../core/entry';
import type { Session } from '../core/session';
import { OPENING } from './guide/actions';
import { isGuided } from './guide/lead';

/** Computes, while the user is still typing, the tokens that the next turn will start with. */
export function warmTurn(
  { agent, model }: Pick<Session, 'agent' | 'model'>,
  entries: readonly Entry[],
): void {
  const { prompt } = project(entries, agent, model);
  model.warm(isGuided({ agent, model }) ? { ...prompt, tools: [], messages: OPENING } : prompt);
}
