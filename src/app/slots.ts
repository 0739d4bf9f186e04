import type { ComponentType } from 'react';
import { ClusterButton } from '../features/cluster/ClusterButton.tsx';
import { VersionPicker } from '../features/versions/VersionPicker.tsx';
import { lazy } from '../ui/lazy.tsx';

/** Where features meet the page. An empty slot is not shown. Use `lazy` for all but the smallest. */
interface Slots {
  /** Fills the middle pane, and scrolls by itself. */
  form?: ComponentType;
  /** The button under the outline. */
  addObject?: ComponentType;
  /** More `MenuItem`s for the "New" menu. */
  newItems?: ComponentType;
  /** Controls in the header: the version picker, then "Cluster…". */
  version?: ComponentType;
  cluster?: ComponentType;
  /** Always mounted, for dialogs that outlive the menu that opened them. */
  dialogs?: ComponentType;
  /** Tabs, mounted only while they show. */
  stored?: ComponentType;
  changes?: ComponentType;
  placement?: ComponentType;
  /** A tab that is there while a Pod is selected. */
  staticPod?: ComponentType;
}

export const SLOTS: Slots = {
  version: VersionPicker,
  cluster: ClusterButton,
  staticPod: lazy(() => import('../features/static-pod/StaticPod.tsx')),
  stored: lazy(() => import('../features/stored/Stored.tsx')),
  changes: lazy(() => import('../features/changes/Changes.tsx')),
  form: lazy(() => import('./form-panels.tsx')),
  placement: lazy(() => import('../features/placement/Placement.tsx')),
  addObject: lazy(() => import('../features/add/AddObject.tsx')),
  newItems: lazy(() => import('../features/add/StartingPoints.tsx')),
  dialogs: lazy(() => import('../features/add/CommandDialogHost.tsx')),
};
