import { type FormPanel, inKinds, lazyPanel } from '../../forms/panel.ts';

export const permissionsPanel: FormPanel = {
  title: 'Permissions',
  covers: inKinds(['v1 ServiceAccount']),
  defaultOpen: true,
  Component: lazyPanel(() => import('./Permissions.tsx'), 'PermissionsPanel'),
};
