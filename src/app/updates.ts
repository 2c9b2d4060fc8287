import type { OfflineStatus } from '../state/device.svelte';

const CHECK_EVERY_MS = 3_600_000;

/** Missing on a page that is not served securely, and in some private windows. */
const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;

const settled = (worker: ServiceWorker | null | undefined, ...passing: ServiceWorkerState[]) =>
  new Promise<void>((resolve) => {
    const check = () => {
      if (!worker || !passing.includes(worker.state)) resolve();
    };
    worker?.addEventListener('statechange', check);
    check();
  });

/** Resolves once a newer version, if the host has one, is stored and waiting. Throws if out of reach. */
export async function checkForUpdate(): Promise<void> {
  const registration = await workers?.register('./service-worker.js');
  await registration?.update();
  const worker = registration?.installing;
  await settled(worker, 'installing');
  if (worker?.state === 'redundant') throw new Error('The app could not be stored.');
}

/** Loads the newest stored version in this tab. Other tabs go on with theirs. */
export async function applyUpdate(): Promise<void> {
  const waiting = (await workers?.getRegistration())?.waiting;
  waiting?.postMessage('take over');
  await settled(waiting, 'installed', 'activating');
  location.reload();
}

/** For a start that failed: the cure may be a version that is not stored yet. */
export async function reloadLatest(): Promise<void> {
  await checkForUpdate().catch(() => undefined);
  await applyUpdate();
}

/** Stores the whole app for offline use, and reports on that and on newer versions. */
export async function keepOffline(onStatus: (status: OfflineStatus) => void): Promise<void> {
  if (!workers || import.meta.env.DEV) return onStatus('unavailable');
  const registration = await workers.register('./service-worker.js').catch(() => undefined);
  if (!registration) return onStatus('unavailable');
  let { controller } = workers;
  let replaced = false;
  const report = () => {
    const { active, waiting, installing } = registration;
    if (replaced || (active && waiting)) onStatus('outdated');
    else if (active) onStatus('ready');
    else onStatus((installing ?? waiting) ? 'storing' : 'failed');
  };
  const follow = () => {
    // The registration lets go of a failed worker only after the event.
    registration.installing?.addEventListener('statechange', () => setTimeout(report));
    report();
  };
  registration.addEventListener('updatefound', follow);
  workers.addEventListener('controllerchange', () => {
    replaced ||= controller !== null;
    ({ controller } = workers);
    report();
  });
  follow();
  controller?.postMessage('started');
  // An installed app may stay open for weeks.
  setInterval(() => void registration.update().catch(() => undefined), CHECK_EVERY_MS);
}
