/** What an accepted update does to the pods that are running. */
export interface Rollout {
  /** `later`: they keep running, and pods made from now on differ. */
  restart: 'yes' | 'in place' | 'later' | 'no' | 'unknown';
  title: string;
  detail: string;
}

const outcome =
  (restart: Rollout['restart'], title: string) =>
  (detail: string): Rollout => ({ restart, title, detail });

export const restarts = outcome('yes', 'Pods restart');
export const stop = outcome('yes', 'Pods stop');
export const inPlace = outcome('in place', 'Pods update in place');
export const mayRestart = outcome('unknown', 'Pods may restart');
export const stay = outcome('no', 'No pods restart');
export const later = outcome('later', 'Running pods stay as they are');
