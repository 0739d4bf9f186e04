import { registerSW } from 'virtual:pwa-register';
import { saveAndReload } from '../state/autosave.ts';
import { notify } from '../state/notices.ts';

/** Keeps the site for offline use. Each tab takes a new version only when it is asked to. */
export function keepOffline(): void {
  registerSW({
    immediate: true,
    onOfflineReady: () => void announce(),
    onNeedRefresh: () => void offerUpdate(),
    // Otherwise an update in one tab reloads them all.
    onNeedReload() {},
  });
}

async function announce(): Promise<void> {
  await navigator.serviceWorker.ready;
  notify({ tone: 'success', message: 'This page now works offline.' });
}

async function offerUpdate(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration();
  // A reload during the very first download is also reported as a new version.
  if (!registration?.active || !registration.waiting) return;
  const message = 'A new version is ready. Your work stays as it is.';
  notify({ message, action: { label: 'Update', run: () => update(registration) }, stays: true });
}

function update({ waiting }: ServiceWorkerRegistration): void {
  const reload = () => void saveAndReload();
  // Another tab may have let it in already.
  if (!waiting) return reload();
  navigator.serviceWorker.addEventListener('controllerchange', reload, { once: true });
  waiting.postMessage({ type: 'SKIP_WAITING' });
}
