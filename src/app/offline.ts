import { registerSW } from 'virtual:pwa-register';
import { saveNow } from '../state/autosave.ts';
import { notify } from '../state/notices.ts';

/** Keeps the site for offline use. A new version waits until the user asks for it. */
export function keepOffline(): void {
  const update = registerSW({ immediate: true, onNeedRefresh: () => void offerUpdate() });

  async function offerUpdate() {
    // A reload during the very first download is also reported as a new version.
    const registration = await navigator.serviceWorker.getRegistration();
    if (!registration?.active || !registration.waiting) return;
    const run = () => void saveNow().then(() => update());
    const message = 'A new version is ready. Your work stays as it is.';
    notify({ message, action: { label: 'Update', run }, stays: true });
  }
}
