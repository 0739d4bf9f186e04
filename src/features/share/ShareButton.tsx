import { Link } from 'lucide-react';
import { openDialog } from '../../state/dialogs.ts';
import { Button } from '../../ui/controls/Button.tsx';

export function ShareButton() {
  return (
    <Button variant="primary" icon={Link} onClick={() => openDialog('share')}>
      Share
    </Button>
  );
}
