/** The releases of OpenKruise that we answer for. */
export const KRUISE_PROFILES = ['1.9', '0.7'] as const;
export type KruiseProfile = (typeof KRUISE_PROFILES)[number];
export const DEFAULT_KRUISE_PROFILE: KruiseProfile = '1.9';

/** The gates of Kruise 1.9 that change an answer, and whether each is on by default. */
export const KRUISE_GATES = {
  EnableSortSidecarContainerByName: false,
  SidecarSetPatchPodMetadataDefaultsAllowed: false,
  StatefulSetAutoDeletePVC: true,
  StatefulSetAutoResizePVCGate: false,
  TemplateNoDefaults: false,
};

/** The Kruise that a cluster runs. */
export interface Installation {
  profile: KruiseProfile;
  gates: Readonly<typeof KRUISE_GATES>;
}
