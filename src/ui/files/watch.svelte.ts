import { messageOf } from '../../core/failure';
import type { FilesState } from '../../state/files/files.svelte';

/** What `load` gives, asked again whenever the files change. The old value stays until the new comes. */
export function watch<Value>(files: FilesState, load: () => Promise<Value>) {
  let outcome = $state.raw<{ value?: Value; error?: string }>();
  $effect(() => {
    let current = true;
    void files.revision;
    load().then(
      (value) => current && (outcome = { value }),
      (error) => current && (outcome = { error: messageOf(error) }),
    );
    return () => (current = false);
  });
  return {
    get loaded() {
      return outcome !== undefined;
    },
    get value() {
      return outcome?.value;
    },
    get error() {
      return outcome?.error;
    },
  };
}
