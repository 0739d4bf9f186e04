import {
  Activity,
  Box,
  Database,
  DoorOpen,
  FileText,
  KeyRound,
  LifeBuoy,
  type LucideIcon,
  Network,
  Scaling,
  ScrollText,
  Shapes,
  Shield,
  UserRound,
} from 'lucide-react';
import type { Sort } from '../../core/map/sorts.ts';

export const SORTS: Record<Sort, { Icon: LucideIcon; word: string }> = {
  entry: { Icon: DoorOpen, word: 'Ingress or route' },
  service: { Icon: Network, word: 'Service' },
  workload: { Icon: Box, word: 'Workload' },
  configuration: { Icon: FileText, word: 'ConfigMap' },
  secret: { Icon: KeyRound, word: 'Secret' },
  storage: { Icon: Database, word: 'Storage' },
  account: { Icon: UserRound, word: 'Service account' },
  rights: { Icon: ScrollText, word: 'Rights' },
  autoscaler: { Icon: Scaling, word: 'Autoscaler' },
  budget: { Icon: LifeBuoy, word: 'Disruption budget' },
  policy: { Icon: Shield, word: 'Network policy' },
  monitor: { Icon: Activity, word: 'Monitor' },
  other: { Icon: Shapes, word: 'Other' },
};
