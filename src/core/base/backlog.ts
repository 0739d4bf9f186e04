/** What an answer was given without, so that it came sooner. Each job only fills a cache for the next. */
export interface Backlog {
  /** Targets that have never been rendered. */
  builds: (() => unknown)[];
  /** Objects that have not changed, while what they look up has. They keep their last answer. */
  reviews: (() => unknown)[];
}

export const emptyBacklog = (): Backlog => ({ builds: [], reviews: [] });
