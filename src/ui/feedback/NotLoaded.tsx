import { useEffect, useEffectEvent } from 'react';
import { saveAndReload } from '../../state/autosave.ts';
import { dismiss, notify, type Notice } from '../../state/notices.ts';
import { Button } from '../controls/Button.tsx';
import { Callout } from './Callout.tsx';

export interface NotLoadedProps {
  /** Resolves to false if it fails again. */
  retry: () => Promise<boolean> | void;
}

const MESSAGE = 'This part of the page could not load. Check your connection.';

/** Words the failure of any other `import()`, such as an export's, for the toast that shows it. */
export function explainLoadFailures(): void {
  addEventListener('vite:preloadError', ({ payload }) => (payload.message = MESSAGE));
}

/** A service worker answers for the page's own address, but never to HEAD. */
const isSiteReachable = () =>
  fetch('./', { method: 'HEAD', cache: 'no-store' }).then(
    ({ ok }) => ok,
    () => false,
  );

/** Some browsers remember a failed import, and a new version takes the old files away. Only a reload helps then. */
async function tryAgain(retry: NotLoadedProps['retry']): Promise<void> {
  if ((await retry()) !== false || !(await isSiteReachable())) return;
  notify({
    tone: 'warning',
    message: 'That part needs the page to be reloaded. Your work stays as it is.',
    action: { label: 'Reload', run: () => void saveAndReload() },
  });
}

export function NotLoaded({ retry, message = MESSAGE }: NotLoadedProps & { message?: string }) {
  const button = (
    <Button size="small" onClick={() => void tryAgain(retry)}>
      Try again
    </Button>
  );
  return (
    <Callout tone="warning" actions={button}>
      {message}
    </Callout>
  );
}

/** Stands in for a dialog or a menu, which closes with it. */
export function NotLoadedNotice({ retry, onClose }: NotLoadedProps & { onClose?: () => void }) {
  const close = useEffectEvent(() => onClose?.());
  useEffect(() => {
    const action = { label: 'Try again', run: () => void tryAgain(retry) };
    const notice: Notice = { tone: 'error', message: MESSAGE, action, onDecline: () => close() };
    notify(notice);
    return () => dismiss(notice);
  }, [retry]);
  return null;
}
