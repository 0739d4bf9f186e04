import { Link } from 'lucide-react';
import { useState } from 'react';
import { Boundary } from '../../ui/Boundary.tsx';
import { Button } from '../../ui/Button.tsx';
import { lazy } from '../../ui/lazy.tsx';

const ShareDialog = lazy(() => import('./ShareDialog.tsx'));

export function ShareButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="primary" icon={Link} onClick={() => setOpen(true)}>
        Share
      </Button>
      {isOpen && (
        <Boundary>
          <ShareDialog onClose={() => setOpen(false)} />
        </Boundary>
      )}
    </>
  );
}
