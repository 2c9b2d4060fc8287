import { toYaml } from '../formats/yaml';
import type { Setup } from './experiment';

/** All that defines a setup, as lines to diff. YAML keeps the lines of a prompt apart. */
export const setupText = ({ definition, model, window, without }: Setup): string =>
  toYaml({
    ...definition,
    model,
    context_window_tokens: window,
    ...(without?.kind === 'aid'
      ? { aids: { ...definition.aids, [without.name]: false } }
      : without && { switched_off: `the ${without.kind} of ${without.name}` }),
  });
