import { type FormPanel, lazyPanel } from '../../forms/panel.ts';

export const usesPanel: FormPanel = {
  title: 'Uses and used by',
  covers: () => [],
  Component: lazyPanel(() => import('./Uses.tsx'), 'UsesPanel'),
};
