/** What an accepted update does to the pods that are running. */
export interface Rollout {
  /** `later`: they keep running, and pods made from now on differ. */
  restart: 'yes' | 'in place' | 'later' | 'no' | 'unknown';
  title: string;
  detail: string;
}

export const restarts = (detail: string): Rollout => ({
  restart: 'yes',
  title: 'Pods restart',
  detail,
});
export const stop = (detail: string): Rollout => ({ restart: 'yes', title: 'Pods stop', detail });
export const mayRestart = (detail: string): Rollout => ({
  restart: 'unknown',
  title: 'Pods may restart',
  detail,
});
export const stay = (detail: string): Rollout => ({
  restart: 'no',
  title: 'No pods restart',
  detail,
});
export const later = (detail: string): Rollout => ({
  restart: 'later',
  title: 'Running pods stay as they are',
  detail,
});
