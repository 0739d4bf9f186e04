import { stringAt, stringOf, type JsonObject } from '../../core/base/json.ts';
import { containerNames, inTemplate, volumeNames } from '../../core/compose/pod-places.ts';
import { domainOf, settingOf, traitsOf, workloadKindOf } from '../../core/schema/kinds.ts';
import { podTemplatePath } from '../../core/schema/pod-template.ts';
import { type FormPanel, inPodSpec, inSpec, lazyPanel } from '../../forms/panel.ts';
import { Basics } from './Basics.tsx';

export const basicsPanel: FormPanel = {
  title: 'Basics',
  defaultOpen: true,
  covers(written) {
    if (!podTemplatePath(written)) return undefined;
    const kind = workloadKindOf(written);
    return [
      ...(kind ? [['kind']] : []),
      ['metadata', 'name'],
      ['metadata', 'namespace'],
      inTemplate(written, 'metadata', 'labels'),
      inTemplate(written, 'spec', 'containers', 0, 'image'),
      ...(kind?.pods === 'replicas' ? inSpec('replicas') : []),
      ...(kind?.required?.schedule ? inSpec('schedule', 'timeZone') : []),
    ];
  },
  Component: Basics,
};

const inPodOrInjected = (written: JsonObject, ...keys: string[]) =>
  traitsOf(written)?.injects ? inSpec(...keys) : inPodSpec(...keys)(written);

export const containersPanel: FormPanel = {
  title: 'Containers',
  covers: (written) => inPodOrInjected(written, 'containers', 'initContainers'),
  summary: (written) => containerNames(written).join(', '),
  Component: lazyPanel(() => import('./Containers.tsx'), 'Containers'),
};

export const volumesPanel: FormPanel = {
  title: 'Volumes',
  covers(written) {
    const { hasClaims, subsets } = traitsOf(written) ?? {};
    const claims = hasClaims && !subsets ? inSpec('volumeClaimTemplates') : [];
    return inPodOrInjected(written, 'volumes')?.concat(claims);
  },
  summary: (written) => volumeNames(written).join(', '),
  Component: lazyPanel(() => import('./Volumes.tsx'), 'Volumes'),
};

/** This and the next are for Kubernetes' own kinds. A plugin's have their own. */
export const rolloutPanel: FormPanel = {
  title: 'Rollout',
  covers: (written) =>
    workloadKindOf(written)?.selector && !domainOf(written) ? [['spec']] : undefined,
  summary: (written) => stringOf(settingOf(written, 'strategy')),
  Component: lazyPanel(() => import('./Rollout.tsx'), 'Rollout'),
};

export const jobPanel: FormPanel = {
  title: 'Job',
  covers: (written) =>
    workloadKindOf(written)?.job && !domainOf(written)
      ? [['spec'], inTemplate(written, 'spec', 'restartPolicy')]
      : undefined,
  Component: lazyPanel(() => import('./JobSettings.tsx'), 'JobSettings'),
};

export const podPanel: FormPanel = {
  title: 'Pod settings',
  covers: (written) => podTemplatePath(written) && [inTemplate(written, 'spec')],
  summary: (written) => stringAt(written, inTemplate(written, 'spec', 'serviceAccountName')),
  Component: lazyPanel(() => import('./PodSettings.tsx'), 'PodSettings'),
};
