import type { Model } from '../core/model';
import { cautiousCount } from '../core/token-estimate';

/** Stands in the model's place for a call made by hand, which only needs its result paged. */
export function noModel(window: number, advice: string): Model {
  const refuse = () => Promise.reject(new Error(`This needs a model. ${advice}`));
  return {
    id: 'none',
    window,
    family: 'none',
    steerable: false,
    count: (text) => Promise.resolve(cautiousCount(text)),
    measure: refuse,
    render: refuse,
    respond: refuse,
    warm: () => undefined,
  };
}
